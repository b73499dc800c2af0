package state

import (
	"maps"
	"slices"
	"strings"
)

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

// walkedApart are the definitions whose keys are checked as they are read.
var walkedApart = []string{"sections", "field", "item", "action", "data"}

// checkNested checks the keys of every object under spec that the schema defines.
func (w *walker) checkNested(spec object, pointer, name string) {
	for key, property := range asObject(definition(name)["properties"]) {
		reference, items := asObject(property)["$ref"], asObject(asObject(property)["items"])
		if items != nil {
			reference = items["$ref"]
		}
		inner, isReference := strings.CutPrefix(asString(reference), definitionPrefix)
		if spec[key] == nil || !isReference || slices.Contains(walkedApart, inner) || definition(inner)["properties"] == nil {
			continue
		}
		check := func(child object, at string) {
			w.checkKeys(child, at, inner)
			w.checkNested(child, at, inner)
		}
		each(spec[key], pointer+"/"+key, check)
		if child := asObject(spec[key]); child != nil {
			check(child, pointer+"/"+key)
		}
	}
}
