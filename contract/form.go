package contract

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"owg/contract/state"
	"owg/contract/table"
	"owg/internal/jsonx"
)

// filled returns the page's fields for a button, which must be allowed by them
// and, if it gives consent, find them within their rules.
func (in *intake) filled(button *state.Button, name string, section *state.Section) (*state.Filled, error) {
	if in.form == nil {
		decoded, err := jsonx.Decode(orJSON(in.send.Values, "{}"))
		entered, isObject := decoded.(map[string]any)
		if !isObject {
			return nil, refuse(RefusedRequest, "The fields cannot be read: %v.", cmp.Or[any](err, "they are not an object"))
		}
		if err := in.lookUp(entered); err != nil {
			return nil, err
		}
		in.form = new(in.offer.Fill(entered))
	}
	if !in.form.Allows(name, section) {
		return nil, refuse(RefusedRequest, "%q is hidden or disabled while the fields have these values.", button.Label)
	}
	if len(in.form.Faults) > 0 && state.IsConsent(button.Type) {
		return nil, &Refusal{Code: RefusedFields, Message: "Some fields need attention.", Fields: in.form.Faults}
	}
	return in.form, nil
}

// lookUp replaces the page's references to uploads and rows with the things themselves.
func (in *intake) lookUp(entered map[string]any) (err error) {
	for _, field := range in.offer.Fields {
		references, isList := entered[field.Key].([]any)
		if !isList && jsonx.String(entered[field.Key]) != "" {
			references = []any{entered[field.Key]}
		}
		switch {
		case len(references) == 0:
		case field.Type == "file":
			entered[field.Key], err = in.uploads(references)
		case field.Type == state.TypeSelection:
			entered[field.Key], err = in.selection(field.Section, references)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (in *intake) uploads(references []any) (uploads []state.Upload, err error) {
	for _, reference := range references {
		named, _ := reference.(map[string]any)
		upload, err := in.session.uploaded(in.root, jsonx.String(named["name"]), jsonx.String(named["sha256"]))
		if err != nil {
			return nil, err
		}
		uploads = append(uploads, upload)
	}
	return uploads, nil
}

func (in *intake) table(section *state.Section) (*table.Table, Shown, error) {
	shown, err := in.session.Shown(in.offer, section.Pointer)
	if err != nil {
		return nil, shown, err
	}
	rows, err := shown.Table()
	return rows, shown, err
}

// selection takes original row indexes, and gives them in order, or their rows' ids.
func (in *intake) selection(section *state.Section, references []any) (selection state.Selection, err error) {
	rows, shown, err := in.table(section)
	if err != nil {
		return nil, err
	}
	ticked := map[int]bool{}
	for _, reference := range references {
		index, err := strconv.Atoi(jsonx.String(reference))
		if err != nil || index < 0 || index >= len(rows.Rows) {
			return nil, refuse(RefusedRequest, "The table has no row %v; rows are numbered from 0.", reference)
		}
		ticked[index] = true
	}
	for _, index := range slices.Sorted(maps.Keys(ticked)) {
		id := json.RawMessage(strconv.Itoa(index))
		if shown.Inline["key"] != nil {
			id = rows.ID(index)
		}
		selection = append(selection, id)
	}
	return selection, nil
}

// row returns what a click on a table's row or a tree's node sends.
func (in *intake) row(section *state.Section, index *int) (json.RawMessage, error) {
	if index == nil {
		return nil, refuse(RefusedRequest, `This click needs its "row".`)
	}
	if node, exists := section.Node(*index); exists {
		return jsonx.Encode(map[string]any{"id": node.Value, "label": node.Label}), nil
	}
	if section.Type == "table" {
		rows, _, err := in.table(section)
		if err != nil {
			return nil, err
		}
		if *index >= 0 && *index < len(rows.Rows) {
			return rows.Row(*index), nil
		}
	}
	return nil, refuse(RefusedRequest, "There is no row %d; rows are numbered from 0.", *index)
}
