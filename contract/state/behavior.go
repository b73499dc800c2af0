package state

import (
	"maps"
	"slices"
	"strconv"

	"owg/internal/jsonx"
)

// The page must evaluate these rules too, to draw them. It does so in
// apps/dynamic/model/behaviors.ts, and testdata/behaviors.json tests both.

type behavior struct {
	when                        object
	show, hide, enable, disable []string
}

func (w *walker) readBehaviors(root object) {
	if root["behaviors"] == nil {
		return
	}
	var keys, targets []string
	for _, field := range w.Fields {
		keys = append(keys, field.Key)
	}
	for _, section := range w.Sections {
		targets = append(targets, section.ID)
	}
	for _, button := range w.Buttons {
		targets = append(targets, button.ID)
	}
	targets = slices.DeleteFunc(append(targets, keys...), func(name string) bool { return name == "" })
	each(root["behaviors"], "/behaviors", func(spec object, pointer string) {
		when := maps.Clone(asObject(spec["when"]))
		if key := asString(when["field"]); key != "" && !slices.Contains(keys, key) {
			w.faults.add(pointer+"/when/field", "there is no field %q; %s", key, Suggest(key, keys))
		} else if key != "" && len(pick(when, conditionTests...)) == 0 {
			w.faults.add(pointer+"/when", "this tests nothing; %s", choose("", conditionTests, nil))
		}
		if _, err := compilePattern(asString(when["matches"])); err != nil {
			w.faults.add(pointer+"/when/matches", "%v; write a JavaScript regular expression, without slashes", err)
		}
		names := func(effect string) []string {
			all := asStrings(spec[effect])
			for i, name := range all {
				if !slices.Contains(targets, name) {
					w.faults.add(pointer+"/"+effect+"/"+strconv.Itoa(i), "no field, section or button is called %q; %s", name, Suggest(name, targets))
				}
			}
			return all
		}
		w.behaviors = append(w.behaviors, behavior{when, names("show"), names("hide"), names("enable"), names("disable")})
	})
}

var conditionTests = []string{"equals", "notEquals", "in", "notIn", "checked", "unchecked", "empty", "notEmpty", "matches"}

// Effects are the names that behaviors hide and disable.
type Effects struct{ Hidden, Disabled map[string]bool }

func within(names map[string]bool, name string, section *Section) bool {
	for ; section != nil; section = section.parent {
		if names[section.ID] {
			return true
		}
	}
	return names[name]
}

// Allows reports whether a button, of the page or of an item in a section, can be pressed.
func (e Effects) Allows(name string, section *Section) bool {
	return !within(e.Hidden, name, section) && !within(e.Disabled, name, section)
}

// effects counts a hidden field as empty, so hiding one hides what hangs on it.
// That takes a pass for each link of a chain.
func (d *Document) effects(values map[string]any) (effects Effects) {
	for range len(d.behaviors) {
		seen := map[string]any{}
		for _, field := range d.Fields {
			if !within(effects.Hidden, field.Key, field.Section) {
				seen[field.Key] = values[field.Key]
			}
		}
		next := Effects{
			Hidden:   d.affected(seen, func(b behavior) (_, _ []string) { return b.show, b.hide }),
			Disabled: d.affected(seen, func(b behavior) (_, _ []string) { return b.enable, b.disable }),
		}
		isStable := maps.Equal(next.Hidden, effects.Hidden)
		if effects = next; isStable {
			break
		}
	}
	return effects
}

// affected finds the names that no rule lets in, or that some rule keeps out.
func (d *Document) affected(values map[string]any, lists func(behavior) (letIn, keepOut []string)) map[string]bool {
	admitted, out := map[string]bool{}, map[string]bool{}
	for _, b := range d.behaviors {
		holds := conditionHolds(b.when, values[asString(b.when["field"])])
		letIn, keepOut := lists(b)
		for _, name := range letIn {
			admitted[name] = admitted[name] || holds
		}
		for _, name := range keepOut {
			if holds {
				out[name] = true
			}
		}
	}
	for name, isAdmitted := range admitted {
		if !isAdmitted {
			out[name] = true
		}
	}
	return out
}

func conditionHolds(when object, value any) bool {
	choices, isList := value.([]any)
	if !isList {
		choices = []any{value}
	}
	isAmong := func(wanted ...any) bool {
		return slices.ContainsFunc(choices, func(choice any) bool {
			return slices.ContainsFunc(wanted, func(want any) bool { return sameValue(choice, want) })
		})
	}
	isEmpty := len(choices) == 0 || !isList && (value == false || jsonx.String(value) == "")
	for test, operand := range when {
		holds := true
		switch test {
		case "equals", "notEquals":
			holds = isAmong(operand) == (test == "equals")
		case "in", "notIn":
			holds = isAmong(asArray(operand)...) == (test == "in")
		case "checked", "unchecked":
			holds = (value == true) == ((operand == true) == (test == "checked"))
		case "empty", "notEmpty":
			holds = isEmpty == ((operand == true) == (test == "empty"))
		case "matches":
			holds = slices.ContainsFunc(choices, func(choice any) bool { return matches(asString(operand), jsonx.String(choice)) })
		}
		if !holds {
			return false
		}
	}
	return true
}

// sameValue compares as text, or as numbers when the rule's value is one.
func sameValue(value, wanted any) bool {
	text := jsonx.String(value)
	if exact(wanted) == nil {
		return text == jsonx.String(wanted)
	}
	number, fault := readNumber(nil, text)
	got, _ := strconv.ParseFloat(jsonx.String(number), 64)
	want, _ := strconv.ParseFloat(jsonx.String(wanted), 64)
	return fault == nil && number != nil && got == want
}
