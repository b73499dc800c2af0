package state

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Button is an action with its defaults filled in.
type Button struct {
	ID          string `json:"id"`
	Type        string `json:"type"`
	Label       string `json:"label"`
	Style       string `json:"style,omitempty"`
	Description string `json:"description,omitempty"`
	// NavigateTo is set for a button that goes to a page and answers nothing.
	NavigateTo string `json:"navigate_to,omitempty"`
	// PerRow is set for the click on a table's row or a tree's node, which has no button of its own.
	PerRow bool `json:"per_row,omitempty"`
	// Nth tells apart the page's buttons that share an id.
	Nth int `json:"nth,omitempty"`
	// Owner is the pointer of what holds a page's button; "" is the state.
	Owner string `json:"owner"`
	// Subject is set when the button stands only for itself and the title.
	Subject string   `json:"subject,omitempty"`
	Section *Section `json:"-"`
}

var consentTypes = sync.OnceValue(func() []string {
	return asStrings(asObject(asObject(definition("action")["properties"])["type"])["x-consent"])
})

// IsConsent reports whether an action type lets the agent go ahead.
func IsConsent(actionType string) bool { return slices.Contains(consentTypes(), actionType) }

// IsDecision reports whether an action type is consent or a rejection.
func IsDecision(actionType string) bool { return actionType == "reject" || IsConsent(actionType) }

// Verdict is the yes or no that an action type stands for, if it is one of the
// six that do.
func Verdict(actionType string) (yes, ok bool) {
	switch actionType {
	case "approve", "confirm", "primary", "delete":
		return true, true
	case "reject", "danger":
		return false, true
	}
	return false, false
}

// requested reads actions_requested, in which inputs stand among the buttons.
func (w *walker) requested(owner object, pointer string) {
	actions := slices.Clone(asArray(owner["actions_requested"]))
	at := pointer + "/actions_requested"
	for i, action := range actions {
		if kind := asObject(action)["type"]; kind == "input" || kind == "select" {
			actions[i] = nil
		}
	}
	w.offer(w.buttons(actions, at), pointer, nil)
	each(owner["actions_requested"], at, func(action object, at string) {
		kind := asString(action["type"])
		if (kind != "input" && kind != "select") || !BuiltIn(w.App) {
			return
		}
		w.checkKeys(action, at, "field", "action")
		spec := maps.Clone(action)
		spec["key"], spec["type"] = action["id"], map[string]string{"input": "textarea", "select": "select"}[kind]
		w.field(spec, at, pointer).ActionType = kind
	})
}

func (w *walker) buttons(actions any, pointer string) []*Button {
	var buttons []*Button
	ids := map[string]bool{}
	each(actions, pointer, func(spec object, pointer string) {
		button := &Button{ID: asString(spec["id"]), Style: asString(spec["style"]), Description: asString(spec["description"])}
		button.Label = cmp.Or(asString(spec["label"]), button.ID)
		button.Type = cmp.Or(asString(spec["type"]), defaultType(button))
		if meant := misspeltDecision(button.Type); meant != "" {
			w.faults.add(pointer+"/type", "%q would not count as a decision; did you mean %q?", button.Type, meant)
		}
		if BuiltIn(w.App) {
			button.NavigateTo = w.link(spec, pointer)
			w.checkKeys(spec, pointer, "action")
			if ids[button.ID] && button.ID != "" {
				w.faults.add(pointer+"/id", "another button here has the id %q; make it unique", button.ID)
			}
		}
		ids[button.ID] = true
		buttons = append(buttons, button)
	})
	return buttons
}

func defaultType(button *Button) string {
	switch {
	case IsDecision(button.ID):
		return button.ID
	case slices.Contains([]string{"cancel", "no", "deny", "decline"}, button.ID):
		return "reject"
	}
	return cmp.Or(button.Style, "custom")
}

func misspeltDecision(actionType string) string {
	if IsDecision(actionType) {
		return ""
	}
	decisions := append([]string{"reject"}, consentTypes()...)
	stem := strings.TrimSuffix(strings.ToLower(actionType), "ed")
	return cmp.Or(nearMiss(actionType, decisions, nil), nearMiss(stem, decisions, nil))
}

// offer puts buttons on the page.
func (w *walker) offer(buttons []*Button, owner string, section *Section) {
	for _, button := range buttons {
		button.Owner, button.Section, button.Nth = owner, section, w.buttonCount[button.ID]
		w.buttonCount[button.ID]++
		w.Buttons = append(w.Buttons, button)
	}
}

// defaultButtons keeps a question from having no way to answer it.
func (w *walker) defaultButtons() {
	switch {
	case !w.Asks || w.Answerable():
	case w.App == AppApprovalReview:
		w.offer([]*Button{{ID: "approve", Type: "approve", Label: "Approve"}, {ID: "reject", Type: "reject", Label: "Reject"}}, "", nil)
	case w.HasInputs():
		w.offer([]*Button{{ID: "submit", Type: "submit", Label: "Submit"}}, "", nil)
	}
}
