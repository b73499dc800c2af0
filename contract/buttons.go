package contract

import (
	"cmp"
	"encoding/json"
	"slices"

	"owg/contract/state"
	"owg/internal/jsonx"
)

// form is the page's fields as they were sent, typed and checked.
type form struct {
	values jsonx.Object
	faults []state.Fault
}

// values returns the page's fields for a button, which must satisfy their rules
// if it gives consent.
func (in *intake) values(button *state.Button) (jsonx.Object, error) {
	if in.form == nil {
		decoded, err := jsonx.Decode(orJSON(in.send.Values, "{}"))
		entered, isObject := decoded.(map[string]any)
		if !isObject {
			return nil, refuse(RefusedRequest, "The fields cannot be read: %v.", cmp.Or[any](err, "they are not an object"))
		}
		in.form = &form{}
		in.form.values, in.form.faults = in.offer.Values(entered)
	}
	if len(in.form.faults) > 0 && state.IsConsent(button.Type) {
		return nil, &Refusal{Code: RefusedFields, Message: "Some fields need attention.", Fields: in.form.faults}
	}
	return in.form.values, nil
}

func (in *intake) value(button *state.Button, item *state.Item) (json.RawMessage, error) {
	values, err := in.values(button)
	yes, isVerdict := state.Verdict(button.Type)
	switch {
	case err != nil:
		return nil, err
	case item != nil && !isVerdict:
		return jsonx.Object{{Key: "item_id", Value: jsonx.Encode(item.ID)}, {Key: "form", Value: values.JSON()}}.JSON(), nil
	case in.offer.HasInputs():
		return values.JSON(), nil
	case isVerdict:
		return jsonx.Encode(yes), nil
	}
	return json.RawMessage("{}"), nil
}

func (in *intake) pageButton(click Click) error {
	button, err := find(in.offer.Buttons, click)
	if err != nil {
		return err
	}
	if in.offer.SubjectOf(button) != click.Subject {
		return errChanged
	}
	if state.IsDecision(button.Type) {
		if err := in.undecided(); err != nil {
			return err
		}
	}
	answer := in.add(button.ID, button.Type, click.Subject)
	answer.Label, answer.Nth, answer.Metadata = button.Label, button.Nth, sectionMetadata(button.Section)
	answer.Decides, answer.RoundBound = state.IsDecision(button.Type), state.IsConsent(button.Type)
	if answer.Value, err = in.value(button, nil); err != nil {
		return err
	}
	for _, field := range in.offer.Fields {
		if value := in.form.values.Get(field.Key); field.ActionType != "" && value != nil {
			input := in.add(field.Key, field.ActionType, click.Subject)
			input.Label, input.IsField, input.Value, input.Metadata = field.Label, true, value, sectionMetadata(nil)
		}
	}
	return nil
}

func (in *intake) itemButton(click Click, item *state.Item) error {
	if in.byItem == nil {
		in.byItem = make(map[string]*Answer, len(in.Answers))
		for _, answer := range in.Answers {
			in.byItem[answer.Subject] = answer
		}
	}
	earlier, wasAnswered := in.byItem[click.Subject]
	switch {
	case wasAnswered && earlier == nil:
		return refuse(RefusedRequest, "An item takes one click in each answer.")
	case wasAnswered && (earlier.Collected || earlier.Offered):
		return refuse(RefusedCollected, "The agent already has your answer for %q.", cmp.Or(item.Title, item.Name()))
	case wasAnswered:
		in.withdrawn = append(in.withdrawn, earlier)
	}
	if in.byItem[click.Subject] = nil; click.Undo {
		return nil
	}
	button, err := find(item.Buttons, click)
	if err != nil {
		return err
	}
	answer := in.add(button.ID, button.Type, click.Subject)
	answer.Label, answer.Item, answer.Metadata = button.Label, answeredItem(item), itemMetadata(item)
	answer.Value, err = in.value(button, item)
	// Each item's answer repeats the page's fields, so many can outgrow what was sent.
	if in.itemBytes += len(answer.Value); in.itemBytes > MaxAnswerSize {
		return ErrAnswerTooLarge
	}
	return err
}

func find(buttons []*state.Button, click Click) (*state.Button, error) {
	i := slices.IndexFunc(buttons, func(b *state.Button) bool { return b.ID == click.ActionID && b.Nth == click.Nth })
	if i < 0 {
		return nil, refuse(RefusedRequest, "There is no button %q here.", click.ActionID)
	}
	return buttons[i], nil
}

func answeredItem(item *state.Item) *AnsweredItem {
	return &AnsweredItem{ID: item.Name(), Title: item.Title, Likeness: item.Likeness(), Section: item.Section.Name()}
}

func sectionMetadata(section *state.Section) json.RawMessage {
	context := map[string]any{}
	if section != nil {
		if context["section_index"] = section.Index; section.ID != "" {
			context["section_id"] = section.ID
		}
	}
	return jsonx.Encode(map[string]any{"context": context})
}

func itemMetadata(item *state.Item) json.RawMessage {
	var metadata struct {
		Context struct {
			ItemID       any     `json:"item_id"`
			ItemIndex    int     `json:"item_index"`
			SectionIndex int     `json:"section_index"`
			SectionID    *string `json:"section_id"`
		} `json:"context"`
	}
	context := &metadata.Context
	context.ItemID, context.ItemIndex, context.SectionIndex = item.ID, item.Index, item.Section.Index
	if item.Section.ID != "" {
		context.SectionID = &item.Section.ID
	}
	return jsonx.Encode(metadata)
}
