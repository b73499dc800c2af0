package state

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"owg/internal/jsonx"
)

//go:embed schema.json
var schemaJSON []byte

const definitionPrefix = "#/definitions/"

type object = map[string]any

// parts holds the state's schema under "" and each definition under its name.
// Each is decoded when it is first needed, since a state uses few of them.
var parts = sync.OnceValue(func() map[string]func() object {
	root, _ := jsonx.ParseObject(schemaJSON)
	definitions, _ := jsonx.ParseObject(root.Get("definitions"))
	root.Set("definitions", []byte("{}"))
	parts := map[string]func() object{}
	for _, part := range append(definitions, jsonx.Member{Value: root.JSON()}) {
		parts[part.Key] = sync.OnceValue(func() object {
			decoded, _ := jsonx.Decode(part.Value)
			return asObject(decoded)
		})
	}
	return parts
})

func schema() object { return definition("") }

// definition returns a named part of the schema; "" is the state itself.
func definition(name string) object {
	if part := parts()[name]; part != nil {
		return part()
	}
	return nil
}

// SchemaNames lists what Schema accepts: the section types, then other parts.
func SchemaNames() []string {
	return append(asStrings(definition("sectionType")["enum"]), "field", "item", "action")
}

// Example returns the schema's example of a section type, as it is written there.
func Example(sectionType string) json.RawMessage {
	return jsonx.At(schemaJSON, "/definitions/"+sectionType+"Section/examples/0")
}

// Schema returns the JSON Schema of the state or, given one of SchemaNames, a
// self-contained schema of that part.
func Schema(name string) (json.RawMessage, error) {
	if name == "" {
		return schemaJSON, nil
	}
	if !slices.Contains(SchemaNames(), name) {
		return nil, fmt.Errorf("%q has no schema; %s", name, choose(name, SchemaNames(), nil))
	}
	part := name
	if definition(name+"Section") != nil {
		part = "section"
	}
	root := object{"$schema": schema()["$schema"], "$ref": definitionPrefix + part}
	return jsonx.Indented(narrow(root, map[string]bool{name + "Section": true})), nil
}

// narrow gives root the definitions that it reaches, leaving out the section
// types that are not in use. Compiling is most of what a small write costs, and
// this keeps that cost from growing with the schema.
func narrow(root object, used map[string]bool) object {
	definitions := object{}
	var reach func(node any)
	reach = func(node any) {
		for _, child := range asArray(node) {
			reach(child)
		}
		for key, child := range asObject(node) {
			name, isReference := strings.CutPrefix(asString(child), definitionPrefix)
			if key != "$ref" || !isReference {
				reach(child)
			} else if definitions[name] == nil {
				definitions[name] = withBranches(definition(name), used)
				reach(definitions[name])
			}
		}
	}
	narrowed := maps.Clone(root)
	delete(narrowed, "definitions")
	reach(narrowed)
	narrowed["definitions"] = definitions
	return narrowed
}

func withBranches(node object, used map[string]bool) object {
	if node["allOf"] == nil {
		return node
	}
	kept := slices.DeleteFunc(slices.Clone(asArray(node["allOf"])), func(branch any) bool {
		return !used[strings.TrimPrefix(asString(asObject(asObject(branch)["then"])["$ref"]), definitionPrefix)]
	})
	node = maps.Clone(node)
	if node["allOf"] = kept; len(kept) == 0 {
		delete(node, "allOf")
	}
	return node
}

// customKeys are all that owg reads of a custom app's state.
var customKeys = []string{"status", "title", "actions_requested"}

// compile builds the validator for one state, from the parts that it uses.
func compile(state object, app string, used map[string]bool) *jsonschema.Schema {
	root := maps.Clone(schema())
	properties := maps.Clone(asObject(root["properties"]))
	root["properties"] = properties
	maps.DeleteFunc(properties, func(key string, _ any) bool {
		_, present := state[key]
		return !present || !BuiltIn(app) && !slices.Contains(customKeys, key)
	})
	if app == AppApprovalReview && properties["data"] != nil {
		properties["data"] = object{"allOf": []any{properties["data"], object{"$ref": definitionPrefix + "reviewData"}}}
	}
	const url = "urn:owg:state"
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(url, narrow(root, used)); err != nil {
		panic(err)
	}
	return compiler.MustCompile(url)
}

// The readers below give the zero value for the wrong type: the schema reports
// that fault, and the walk goes on to find the others.

func asObject(value any) object { o, _ := value.(object); return o }
func asArray(value any) []any   { a, _ := value.([]any); return a }
func asString(value any) string { s, _ := value.(string); return s }

func asStrings(value any) []string {
	var all []string
	for _, element := range asArray(value) {
		all = append(all, asString(element))
	}
	return all
}
