package state

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"owg/internal/jsonx"
)

// List is the items of one section, laid out so that a long one is cheap to send.
type List struct {
	// Keys identify the items by their content, wherever they move to.
	Keys []string `json:"keys"`
	// Sets holds each distinct row of buttons, and SetOf each item's row.
	Sets  [][]*Button `json:"sets"`
	SetOf []int       `json:"set_of"`

	Items []*Item `json:"-"`
}

// Item is one row of an items section.
type Item struct {
	// ID is as the agent wrote it, a string or a number, or else the index.
	ID      any
	Index   int
	Key     string
	Title   string
	Buttons []*Button
	Section *Section

	named bool
	spec  object
}

// Name is the item's id as text.
func (i *Item) Name() string { return jsonx.String(i.ID) }

// Likeness is what an item keeps when it is edited or moved.
func (i *Item) Likeness() string {
	if i.named {
		return i.Name() + "\x00" + i.Title
	}
	return "\x00" + i.Title
}

func (w *walker) list(section *Section) {
	list := &List{Keys: []string{}, Sets: [][]*Button{}, SetOf: []int{}}
	w.Lists[section.Pointer] = list
	sets := map[string]int{}
	what := "item id of section " + strconv.Itoa(section.Index)
	each(section.spec["items"], section.Pointer+"/items", func(spec object, pointer string) {
		w.checkKeys(spec, pointer, "item")
		w.link(spec, pointer)
		item := &Item{ID: spec["id"], Index: len(list.Items), Title: jsonx.String(spec["title"]), Section: section, spec: spec}
		if item.named = item.ID != nil; item.named {
			w.claim(what, item.Name(), pointer+"/id")
		} else {
			item.ID = json.Number(strconv.Itoa(item.Index))
		}
		buttons := w.buttons(spec["actions"], pointer+"/actions")
		set := len(list.Sets) - 1
		if set < 0 || !slices.EqualFunc(buttons, list.Sets[set], func(a, b *Button) bool { return *a == *b }) {
			var known bool
			signature := string(jsonx.Encode(buttons))
			if set, known = sets[signature]; !known {
				set, sets[signature] = len(list.Sets), len(list.Sets)
				list.Sets = append(list.Sets, append([]*Button{}, buttons...))
			}
		}
		item.Buttons = list.Sets[set]
		list.Items, list.SetOf = append(list.Items, item), append(list.SetOf, set)
		if slices.ContainsFunc(buttons, func(b *Button) bool { return b.NavigateTo == "" }) {
			w.items = append(w.items, item)
		}
	})
}

// Items returns the items that have buttons, in the page's order.
func (d *Document) Items() []*Item { return d.items }

// ItemsNamed returns the items with an id, which sections may share.
func (d *Document) ItemsNamed(id string) []*Item {
	return slices.DeleteFunc(slices.Clone(d.items), func(item *Item) bool { return item.Name() != id })
}

// FindItem returns the one item that an id, or section/id, names.
func (d *Document) FindItem(name string) (*Item, error) {
	var names []string
	for _, item := range d.items {
		if names = append(names, item.Name()); item.Section.Name()+"/"+item.Name() == name {
			return item, nil
		}
	}
	switch matches := d.ItemsNamed(name); len(matches) {
	case 0:
		return nil, fmt.Errorf("there is no item %q; %s", name, Suggest(name, names))
	case 1:
		return matches[0], nil
	default:
		return nil, fmt.Errorf("several sections have an item %q; name one as %s/%[1]s", name, matches[0].Section.Name())
	}
}
