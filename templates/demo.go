package templates

import (
	_ "embed"
	"encoding/json"
	"strings"

	"owg/contract/state"
	"owg/internal/jsonx"
)

//go:embed demo.json
var demo []byte

// Demo returns the state that owg demo asks: the pages of demo.json, then one
// for each example in the schema, with every section beside its JSON.
func Demo() []byte {
	root, _ := jsonx.ParseObject(demo)
	pages, _ := jsonx.ParseObject(root.Get("pages"))
	for i, page := range pages {
		pages[i].Value = beside(jsonx.At(page.Value, "/label"), jsonx.At(page.Value, "/data/sections/0"))
	}
	for _, name := range state.SchemaNames() {
		// The first pages show these three already.
		if example := state.Example(name); example != nil && name != "form" && name != "text" && name != "actions" {
			pages.Set(name, beside(jsonx.Encode(strings.ToUpper(name[:1])+name[1:]), example))
		}
	}
	root.Set("pages", pages.JSON())
	return root.JSON()
}

func beside(label, section json.RawMessage) json.RawMessage {
	source := map[string]any{"type": "code", "title": "Its JSON", "language": "json", "copyable": true, "content": string(jsonx.Indented(section))}
	return jsonx.Encode(map[string]any{
		"label":  label,
		"layout": map[string]any{"type": "split"},
		"panels": map[string]any{"left": map[string]any{"sections": []any{section}}, "right": map[string]any{"sections": []any{source}}},
	})
}
