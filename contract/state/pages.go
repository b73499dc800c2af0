package state

import (
	"cmp"
	"slices"

	"owg/internal/jsonx"
)

// Page is one of a state's pages.
type Page struct {
	Key     string `json:"key"`
	Label   string `json:"label"`
	Pointer string `json:"pointer"`
	// Listed pages are in the navigation. So is any that nothing else leads to,
	// since no part of a question may be out of reach.
	Listed bool `json:"listed"`
}

var panelNames = []string{"sidebar", "left", "main", "right"}

// body reads what the state and each of its pages have alike.
func (w *walker) body(owner object, pointer string) {
	w.data(asObject(owner["data"]), pointer+"/data")
	for _, name := range panelNames {
		w.addGroup(asObject(asObject(owner["panels"])[name]), pointer+"/panels/"+name, nil)
	}
}

func (w *walker) pages(root object) {
	w.checkNested(root, "", "")
	if len(asObject(root["pages"])) == 0 {
		return
	}
	written, _ := jsonx.ParseObject(jsonx.At(w.JSON, "/pages"))
	for _, member := range written {
		spec := asObject(asObject(root["pages"])[member.Key])
		page := &Page{Key: member.Key, Label: cmp.Or(asString(spec["label"]), member.Key), Pointer: childPointer("/pages", member.Key)}
		page.Listed = spec["hidden"] != true && root["showNav"] != false
		w.Pages = append(w.Pages, page)
		w.checkKeys(spec, page.Pointer, "page")
		w.checkNested(spec, page.Pointer, "page")
		w.body(spec, page.Pointer)
	}
}

func (w *walker) link(spec object, pointer string) string {
	target := asString(spec["navigateTo"])
	if target != "" {
		w.links[pointer+"/navigateTo"] = target
	}
	return target
}

func (w *walker) checkLinks(root object) {
	var keys []string
	for _, page := range w.Pages {
		keys = append(keys, page.Key)
	}
	if active := asString(root["activePage"]); active != "" {
		w.links["/activePage"] = active
	} else if len(keys) > 0 {
		w.links["/activePage"] = keys[0]
	}
	reached := map[string]bool{}
	for pointer, target := range w.links {
		if reached[target] = true; !slices.Contains(keys, target) {
			w.faults.add(pointer, "there is no page %q; %s", target, Suggest(target, keys))
		}
	}
	for _, page := range w.Pages {
		page.Listed = page.Listed || !reached[page.Key] && !w.linksByData
	}
}
