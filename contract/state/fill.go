package state

import (
	"encoding/json"

	"owg/internal/jsonx"
)

// Filled is the page's fields as they were entered: typed, checked, and less
// those that are hidden.
type Filled struct {
	Effects
	// Fields holds each value by its field's key.
	Fields jsonx.Object
	// Value is the answer's value: Fields, unless a JSON Schema shapes it.
	Value json.RawMessage
	// Redacted is Value with null for each password, or nil if there is none.
	Redacted json.RawMessage
	// Faults lists the rules that are broken.
	Faults []Fault
}

// Fill takes what was entered, by field key. A field that is left out keeps its
// initial value.
func (d *Document) Fill(entered map[string]any) Filled {
	values, misread := map[string]any{}, map[string]*Fault{}
	for _, field := range d.Fields {
		values[field.Key] = field.Initial
		if given, touched := entered[field.Key]; touched && field.Type != "static" {
			values[field.Key], misread[field.Key] = fieldKinds[field.Type].read(field, given)
		}
	}
	filled := Filled{Effects: d.effects(values), Fields: jsonx.Object{}}
	redacted, hasSecret := jsonx.Object{}, false
	for _, field := range d.Fields {
		if field.Key == "" || within(filled.Hidden, field.Key, field.Section) {
			delete(values, field.Key)
			continue
		}
		value, fault := values[field.Key], misread[field.Key]
		if fault == nil && field.Type != "static" && !within(filled.Disabled, field.Key, field.Section) {
			fault = field.check(value)
		}
		if fault != nil {
			filled.Faults = append(filled.Faults, fault.on(field))
		}
		member := jsonx.Member{Key: field.Key, Value: jsonx.Encode(value)}
		if filled.Fields = append(filled.Fields, member); field.Type == "password" {
			member.Value, hasSecret = json.RawMessage("null"), true
		}
		redacted = append(redacted, member)
	}
	if filled.Value = filled.Fields.JSON(); hasSecret {
		filled.Redacted = redacted.JSON()
	}
	if d.form != nil {
		d.form.fill(&filled, values, hasSecret)
	}
	return filled
}
