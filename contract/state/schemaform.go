package state

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"owg/internal/jsonx"
)

// schemaForm is a form whose fields come from a JSON Schema.
type schemaForm struct {
	schema *jsonschema.Schema
	root   *slot
}

// slot is one place in the value: a field, or an object of further slots.
type slot struct {
	name     string
	required bool
	field    *Field
	// entry is how the field's text becomes the value, when it is not the value itself.
	entry    entryKind
	schema   *jsonschema.Schema
	children []*slot
}

type entryKind int

const (
	asTyped entryKind = iota
	asLines
	asJSON
	asRows
)

// mostSchemaFields stops references that multiply from making an endless form.
const mostSchemaFields = 2000

type formBuilder struct {
	*walker
	section *Section
	// text is the schema as written, which alone has the order of its properties.
	text []byte
	// open holds the objects that are being expanded, so that recursion ends.
	open []*jsonschema.Schema
	made int
}

func (w *walker) schemaForm(section *Section) {
	source := asObject(section.spec["schema"])
	if source == nil {
		return
	}
	pointer := section.Pointer + "/schema"
	const address = "urn:owg:form"
	compiler := jsonschema.NewCompiler()
	// The default loader would read any file that a $ref names.
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.UseRegexpEngine(patternEngine)
	compiler.AssertFormat()
	_ = compiler.AddResource(address, source)
	compiled, err := compiler.Compile(address)
	if err != nil {
		w.faults.add(pointer, "this is not a usable JSON Schema, whose every $ref must point within it: %s", strings.Join(strings.Fields(err.Error()), " "))
		return
	}
	builder := &formBuilder{walker: w, section: section, text: jsonx.At(w.JSON, pointer)}
	w.form = &schemaForm{schema: compiled, root: builder.slot(compiled, "", "", "", true, nil)}
}

func (w *walker) checkSchemaForm() {
	for _, field := range w.Fields {
		if w.form != nil && field.Type != "static" && w.form.root.find(func(s *slot) bool { return s.field == field }) == nil {
			w.faults.add(field.Pointer, `a page with a form's "schema" can have no other input; put this in the schema`)
		}
	}
}

func (s *slot) find(matches func(*slot) bool) *slot {
	if matches(s) {
		return s
	}
	for _, child := range s.children {
		if found := child.find(matches); found != nil {
			return found
		}
	}
	return nil
}

type property struct {
	name     string
	schema   *jsonschema.Schema
	required bool
}

func (b *formBuilder) properties(schema *jsonschema.Schema) (properties []property) {
	var required []string
	for _, layer := range layers(schema) {
		required = append(required, layer.Required...)
	}
	for _, layer := range layers(schema) {
		_, fragment, _ := strings.Cut(layer.Location, "#")
		pointer, _ := url.PathUnescape(fragment)
		written, _ := jsonx.ParseObject(jsonx.At(b.text, pointer+"/properties"))
		for _, member := range written {
			isNew := !slices.ContainsFunc(properties, func(p property) bool { return p.name == member.Key })
			if child := layer.Properties[member.Key]; child != nil && isNew {
				properties = append(properties, property{member.Key, child, slices.Contains(required, member.Key)})
			}
		}
	}
	return properties
}

// slot makes the fields for one schema. inherited is its parent's default for it.
func (b *formBuilder) slot(schema *jsonschema.Schema, name, key, label string, needed bool, inherited any) *slot {
	s := &slot{name: name, schema: schema}
	initial := inherited
	if own := first(schema, func(s *jsonschema.Schema) *any { return s.Default }); initial == nil && own != nil {
		initial = *own
	}
	b.made++
	var properties []property
	recurs := slices.ContainsFunc(layers(schema), func(layer *jsonschema.Schema) bool { return slices.Contains(b.open, layer) })
	if typeOf(schema) == "object" && !recurs && b.made < mostSchemaFields {
		properties = b.properties(schema)
	}
	if len(properties) == 0 {
		spec := b.fieldSpec(s, initial, needed)
		spec["key"], spec["label"] = cmp.Or(key, "value"), cmp.Or(label, "Value")
		s.field = b.field(spec, b.section.Pointer+"/schema", b.section.Pointer)
		s.field.Spec, s.field.Parts = spec, b.parts(s)
		return s
	}
	defer func(open []*jsonschema.Schema) { b.open = open }(b.open)
	b.open = append(b.open, layers(schema)...)
	for _, p := range properties {
		childKey := strings.TrimPrefix(key+"."+strings.ReplaceAll(p.name, ".", `\.`), ".")
		child := b.slot(p.schema, p.name, childKey, strings.TrimPrefix(label+" › "+labelOf(p), " › "), needed && p.required, asObject(initial)[p.name])
		child.required = p.required
		s.children = append(s.children, child)
	}
	return s
}

func labelOf(p property) string {
	return cmp.Or(first(p.schema, func(s *jsonschema.Schema) string { return s.Title }), p.name)
}

// scalarSpec returns the field for a value that one control can hold, or nil.
func scalarSpec(schema *jsonschema.Schema) object {
	if options := optionsOf(schema); len(options) > 0 {
		isComposite := func(option any) bool {
			return asArray(option) != nil || asObject(option) != nil && asObject(option)["label"] == nil
		}
		if slices.ContainsFunc(options, isComposite) {
			return nil
		}
		return object{"type": "select", "options": options, "placeholder": ""}
	}
	format := first(schema, func(s *jsonschema.Schema) *jsonschema.Format { return s.Format })
	switch kind := typeOf(schema); {
	case kind == "boolean":
		return object{"type": "checkbox"}
	case kind == "number" || kind == "integer":
		return object{"type": "number"}
	case kind != "string":
		return nil
	case first(schema, func(s *jsonschema.Schema) bool { return s.WriteOnly }):
		return object{"type": "password"}
	case format != nil && format.Name == "date-time":
		return object{"type": "text", "placeholder": "2027-03-01T09:30:00Z"}
	case format != nil:
		return object{"type": cmp.Or(map[string]string{"email": "email", "uri": "url", "date": "date"}[format.Name], "text")}
	case *cmp.Or(first(schema, func(s *jsonschema.Schema) *int { return s.MaxLength }), new(0)) > 200:
		return object{"type": "textarea"}
	}
	return object{"type": "text"}
}

func (b *formBuilder) fieldSpec(s *slot, initial any, needed bool) object {
	spec, items := scalarSpec(s.schema), itemsOf(s.schema)
	var itemSpec object
	if items != nil {
		itemSpec = scalarSpec(items)
	}
	switch {
	case spec != nil:
		// The schema, not the form, says whether false will do.
		spec["required"] = needed && spec["type"] != "checkbox" && !acceptsNull(s.schema)
		if len(asArray(spec["options"])) == 1 && initial == nil && needed {
			delete(spec, "placeholder")
			spec["required"] = false
		}
	case itemSpec["type"] == "select":
		spec = object{"type": "multiselect", "options": itemSpec["options"]}
	case itemSpec != nil && itemSpec["type"] != "password":
		var lines []string
		for _, element := range asArray(initial) {
			lines = append(lines, jsonx.String(element))
		}
		s.entry, initial, spec = asLines, strings.Join(lines, "\n"), object{"type": "textarea", "entry": "lines"}
	case items != nil && b.isFlat(items):
		s.entry, spec = asRows, object{"type": "rows"}
	default:
		if s.entry, spec = asJSON, (object{"type": "textarea", "mono": true, "entry": "json"}); initial != nil {
			initial = strings.TrimSpace(string(jsonx.Indented(initial)))
		}
	}
	if spec["type"] != "password" {
		spec["value"] = initial
	}
	spec["description"] = first(s.schema, func(s *jsonschema.Schema) string { return s.Description })
	return spec
}

func acceptsNull(schema *jsonschema.Schema) bool { return schema.Validate(nil) == nil }

func (b *formBuilder) isFlat(schema *jsonschema.Schema) bool {
	properties := b.properties(schema)
	return len(properties) > 0 && !slices.ContainsFunc(properties, func(p property) bool {
		spec := scalarSpec(p.schema)
		return spec == nil || spec["type"] == "password"
	})
}

// parts makes the fields of one row. They are not fields of the page.
func (b *formBuilder) parts(s *slot) (parts []*Field) {
	if s.entry != asRows {
		return nil
	}
	pageWalker := b.walker
	defer func() { b.walker = pageWalker }()
	b.walker = walk(nil, nil, AppDynamic)
	for _, p := range b.properties(itemsOf(s.schema)) {
		child := b.slot(p.schema, p.name, p.name, labelOf(p), p.required, nil)
		child.required = p.required
		s.children, parts = append(s.children, child), append(parts, child.field)
	}
	return parts
}

// FromSchema returns a state that asks for a value of a JSON Schema.
func FromSchema(file []byte) ([]byte, error) { return invalid(fromSchema(file)) }

func fromSchema(file []byte) ([]byte, error) {
	text, err := jsonx.Text(file)
	if err != nil {
		return nil, err
	}
	decoded, err := jsonx.Decode(text)
	if err != nil {
		return nil, err
	}
	return jsonx.Indented(object{
		"title":   cmp.Or(asString(asObject(decoded)["title"]), "Fill in the form"),
		"message": asString(asObject(decoded)["description"]),
		"data":    object{"sections": []any{object{"type": "form", "schema": json.RawMessage(text)}}},
		"actions_requested": []any{
			object{"id": "submit", "label": "Submit"}, object{"id": "cancel", "label": "Cancel"},
		},
	}), nil
}
