package state

import (
	"cmp"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Readers of a user's compiled JSON Schema, for building a form from it.

// layers returns a schema and those that it merely points to: by $ref, by
// allOf, or as the one alternative that is not null.
func layers(schema *jsonschema.Schema) []*jsonschema.Schema {
	all := []*jsonschema.Schema{schema}
	for i := 0; i < len(all); i++ {
		next := append([]*jsonschema.Schema{all[i].Ref}, all[i].AllOf...)
		if choices := slices.DeleteFunc(slices.Concat(all[i].AnyOf, all[i].OneOf), isNull); len(choices) == 1 {
			next = append(next, choices[0])
		}
		for _, layer := range next {
			if layer != nil && !slices.Contains(all, layer) {
				all = append(all, layer)
			}
		}
	}
	return all
}

func isNull(schema *jsonschema.Schema) bool {
	return schema.Types != nil && slices.Equal(schema.Types.ToStrings(), []string{"null"})
}

// first returns the first layer's value of a keyword that has one.
func first[T comparable](schema *jsonschema.Schema, keyword func(*jsonschema.Schema) T) (value T) {
	for _, layer := range layers(schema) {
		value = cmp.Or(value, keyword(layer))
	}
	return value
}

// typeOf returns a schema's one type apart from null, or "".
func typeOf(schema *jsonschema.Schema) string {
	return first(schema, func(s *jsonschema.Schema) string {
		if s.Types == nil {
			if len(s.Properties) > 0 {
				return "object"
			}
			return ""
		}
		if types := slices.DeleteFunc(s.Types.ToStrings(), func(name string) bool { return name == "null" }); len(types) == 1 {
			return types[0]
		}
		return ""
	})
}

func itemsOf(schema *jsonschema.Schema) *jsonschema.Schema {
	return first(schema, func(s *jsonschema.Schema) *jsonschema.Schema {
		older, _ := s.Items.(*jsonschema.Schema)
		return cmp.Or(s.Items2020, older)
	})
}

// optionsOf reads enum, const, or alternatives that are each a const with a title.
func optionsOf(schema *jsonschema.Schema) (options []any) {
	for _, layer := range layers(schema) {
		if layer.Enum != nil {
			return slices.DeleteFunc(slices.Clone(layer.Enum.Values), func(value any) bool { return value == nil })
		}
		if layer.Const != nil {
			return []any{*layer.Const}
		}
		for _, choice := range slices.DeleteFunc(slices.Concat(layer.AnyOf, layer.OneOf), isNull) {
			if choice.Const == nil {
				options = nil
				break
			}
			options = append(options, object{"value": *choice.Const, "label": choice.Title, "description": choice.Description})
		}
	}
	return options
}
