package state

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

var askingStatuses = []string{"", "pending_review", "waiting_input", "error"}

// walker builds a Document in one pass, and finds the faults that a schema
// cannot express. It runs before the schema, so it trusts no type.
type walker struct {
	*Document
	faults Problems
	// used names the section definitions that the state needs.
	used   map[string]bool
	groups []group
	shapes map[string]*shape
	// taken maps a name that must be unique to where it was first seen.
	taken       map[string]string
	buttonCount map[string]int
	// misspelt holds the pointers of keys that are absent only through a slip.
	misspelt map[string]bool
}

// group is one array of sections.
type group struct {
	owner    object
	pointer  string
	sections []*Section
}

func walk(root object, app string) *walker {
	status := asString(root["status"])
	w := &walker{
		Document: &Document{
			App: app, Title: asString(root["title"]), Status: status, Asks: slices.Contains(askingStatuses, status),
			Buttons: []*Button{}, Fields: []*Field{}, Lists: map[string]*List{}, Extras: map[string][]string{},
		},
		used: map[string]bool{}, shapes: map[string]*shape{}, taken: map[string]string{}, buttonCount: map[string]int{},
		misspelt: map[string]bool{},
	}
	if BuiltIn(app) {
		w.checkKeys(root, "", "")
		w.data(asObject(root["data"]), "/data")
		// Sections add groups of their own, which are numbered after their parents.
		for i := 0; i < len(w.groups); i++ {
			w.group(i)
		}
	}
	w.requested(root, "")
	w.defaultButtons()
	return w
}

func (w *walker) data(data object, pointer string) {
	ui := asObject(data["ui"])
	drawn := []string{"sections"}
	if ui["sections"] != nil {
		if len(asArray(data["sections"])) > 0 {
			w.faults.add(pointer+"/sections", "there are sections in %s/ui too; keep one list", pointer)
		}
		drawn = append(drawn, "ui")
		w.showOthers(ui, pointer+"/ui", "sections")
		w.addGroup(ui, pointer+"/ui")
	}
	w.addGroup(data, pointer)
	w.checkSectionsKey(data, pointer)
	w.checkSectionsKey(ui, pointer+"/ui")
	if w.App == AppApprovalReview {
		for _, key := range []string{"files", "files_changed"} {
			drawn = append(drawn, key)
			each(data[key], pointer+"/"+key, func(file object, at string) { w.checkKeys(file, at, "changedFile") })
		}
	}
	w.showOthers(data, pointer, drawn...)
}

// checkSectionsKey catches a misspelt "sections" among data's free-form keys.
func (w *walker) checkSectionsKey(owner object, pointer string) {
	for key, value := range owner {
		list := asArray(value)
		if key != "sections" && len(list) > 0 && asObject(list[0])["type"] != nil && nearMiss(key, []string{"sections"}, nil) != "" {
			w.faults.add(childPointer(pointer, key), "%q is not a known key; did you mean \"sections\"?", key)
		}
	}
}

func (w *walker) addGroup(owner object, pointer string) {
	if owner["sections"] != nil {
		w.groups = append(w.groups, group{owner: owner, pointer: pointer + "/sections"})
	}
}

func (w *walker) group(i int) {
	each(w.groups[i].owner["sections"], w.groups[i].pointer, func(spec object, pointer string) {
		section := &Section{
			Pointer: pointer, Index: len(w.Sections), ID: asString(spec["id"]), Type: asString(spec["type"]), spec: spec,
		}
		w.Sections = append(w.Sections, section)
		w.groups[i].sections = append(w.groups[i].sections, section)
		w.section(section)
	})
}

func (w *walker) section(section *Section) {
	name := section.Type + "Section"
	if definition(name) != nil {
		w.used[name] = true
		w.checkKeys(section.spec, section.Pointer, "section", name)
	}
	if section.ID != "" {
		w.claim("section id", section.ID, section.Pointer+"/id")
	}
	switch section.Type {
	case "form":
		each(section.spec["fields"], section.Pointer+"/fields", func(spec object, pointer string) {
			w.checkKeys(spec, pointer, "field")
			w.field(spec, pointer, section.Pointer)
		})
	case "items":
		w.list(section)
	}
	w.offer(w.buttons(section.spec["actions"], section.Pointer+"/actions"), section.Pointer, section)
}

// claim reports a name that is used twice on the page.
func (w *walker) claim(what, name, pointer string) {
	if first, isTaken := w.taken[what+"\x00"+name]; isTaken {
		w.faults.add(pointer, "the %s %q is also at %s; make it unique", what, name, first)
		return
	}
	w.taken[what+"\x00"+name] = pointer
}

// each visits the objects of an array.
func each(array any, pointer string, visit func(element object, pointer string)) {
	for i, element := range asArray(array) {
		if element := asObject(element); element != nil {
			visit(element, pointer+"/"+strconv.Itoa(i))
		}
	}
}

// shape is the keys that the schema gives to one kind of object.
type shape struct {
	properties, aliases object
	names               []string
	// meant remembers nearMiss, because lists repeat their keys.
	meant map[string]string
}

func (w *walker) shape(definitions []string) *shape {
	name := strings.Join(definitions, "+")
	if w.shapes[name] == nil {
		s := &shape{properties: object{}, aliases: object{}, meant: map[string]string{}}
		for _, name := range definitions {
			maps.Copy(s.properties, asObject(definition(name)["properties"]))
			maps.Copy(s.aliases, asObject(definition(name)["x-aliases"]))
		}
		s.names = slices.Sorted(maps.Keys(s.properties))
		w.shapes[name] = s
	}
	return w.shapes[name]
}

// checkKeys makes each unknown key an error, if it is a slip for a key that is
// absent, or else an extra that the page shows.
func (w *walker) checkKeys(spec object, pointer string, definitions ...string) {
	s := w.shape(definitions)
	for key := range spec {
		if s.properties[key] != nil {
			continue
		}
		meant, seen := s.meant[key]
		if !seen {
			meant = nearMiss(key, s.names, s.aliases)
			s.meant[key] = meant
		}
		if _, present := spec[meant]; meant != "" && !present {
			w.faults.add(childPointer(pointer, key), "%q is not a known key; did you mean %q?", key, meant)
			w.misspelt[pointer+"/"+meant] = true
			continue
		}
		if !seen {
			w.Warnings.add(childPointer(pointer, key), "%q is not a known key; it is shown as plain detail", key)
		}
		w.Extras[pointer] = append(w.Extras[pointer], key)
	}
	slices.Sort(w.Extras[pointer])
}

// showOthers makes extras of free-form keys, which need no warning.
func (w *walker) showOthers(owner object, pointer string, drawn ...string) {
	for key := range owner {
		if !slices.Contains(drawn, key) {
			w.Extras[pointer] = append(w.Extras[pointer], key)
		}
	}
	slices.Sort(w.Extras[pointer])
}
