package state

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// Digest names some bytes by 128 bits of their SHA-256.
func Digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:16])
}

// digests are the parts from which subjects are made.
type digests struct {
	// frame covers everything but the items; whole adds the items.
	frame, whole string
	// title is the subject of a custom app's side actions while it does not ask.
	title     string
	items     []*Item
	itemByKey map[string]*Item
}

// digest takes root apart as it goes, which is why it runs last.
func (w *walker) digest(root object) {
	delete(root, "version")
	delete(root, "updated_at")
	for _, group := range w.groups {
		delete(group.owner, "sections")
	}
	w.itemByKey = make(map[string]*Item, len(w.items))
	frame, items, lists := canonical(nil, root), []byte{}, 0
	for _, group := range w.groups {
		frame = append(frame, '|')
		for _, section := range group.sections {
			if list := w.Lists[section.Pointer]; list != nil {
				delete(section.spec, "items")
				lists++
				items = w.digestList(append(items, '|'), list, strconv.Itoa(lists))
			}
			frame = appendSection(frame, section)
			section.spec = nil
		}
	}
	w.frame = Digest(frame)
	w.whole = Digest(append(items, w.frame...))
	w.title = Digest(canonical(nil, w.Title))
	for _, button := range w.Buttons {
		if BuiltIn(w.App) && !w.Asks && !IsConsent(button.Type) {
			button.Subject = Digest(canonical(nil, []any{w.Title, button.ID, button.Type, button.Label, button.Description}))
		}
	}
}

// appendSection leaves out what may move under an open question.
func appendSection(frame []byte, section *Section) []byte {
	switch {
	case section.Type == "log":
		// Whether its lines were only appended to is for the session to say.
		delete(section.spec, "lines")
	case section.Type == "progress" && len(asArray(section.spec["actions"])) == 0:
		return frame
	case section.Type == "progress":
		return canonical(frame, section.spec["actions"])
	}
	return canonical(frame, section.spec)
}

// digestList keys each item by its content and its list, and appends the keys.
func (w *walker) digestList(keys []byte, list *List, place string) []byte {
	var buffer []byte
	twins := map[string]int{}
	for _, item := range list.Items {
		buffer = canonical(append(buffer[:0], place...), item.spec)
		key := Digest(buffer)
		if twins[key]++; twins[key] > 1 {
			key += "-" + strconv.Itoa(twins[key])
		}
		item.Key, item.spec, w.itemByKey[key] = key, nil, item
		list.Keys = append(list.Keys, key)
		keys = append(keys, key...)
	}
	return keys
}

// canonical appends a form of value that no other value has.
func canonical(out []byte, value any) []byte {
	switch value := value.(type) {
	case object:
		// Most objects' keys fit this, which then stays off the heap.
		keys := make([]string, 0, 16)
		for key := range value {
			keys = append(keys, key)
		}
		slices.Sort(keys)
		out = append(out, '{')
		for _, key := range keys {
			out = canonical(canonicalText(out, key), value[key])
		}
		return append(out, '}')
	case []any:
		out = append(out, '[')
		for _, element := range value {
			out = canonical(out, element)
		}
		return append(out, ']')
	case string:
		return canonicalText(out, value)
	case json.Number:
		return canonicalText(append(out, '#'), string(value))
	case bool:
		return strconv.AppendBool(out, value)
	}
	return append(out, "null"...)
}

func canonicalText(out []byte, text string) []byte {
	return append(append(strconv.AppendInt(out, int64(len(text)), 10), ':'), text...)
}

// Offer is a Document together with what it shows from outside itself. Its
// subjects are what answers are given to.
type Offer struct {
	*Document
	// Subject is that of the page's buttons.
	Subject string `json:"subject"`
	// Scope and an item's key make the item's subject.
	Scope string `json:"scope"`
	// SideSubject is that of a custom app's actions that are not consent.
	SideSubject string `json:"side_subject"`
	// Contents says what each of the Sources now is, by its pointer.
	Contents map[string]Content `json:"contents"`
}

// Offer binds the document to what its files and logs hold, given in the order of Followed.
func (d *Document) Offer(followed []Content) *Offer {
	outside, contents := "", make(map[string]Content, len(d.Sources))
	for _, source := range d.Sources {
		content := Content{Digest: source.digest}
		if source.IsFollowed() && len(followed) > 0 {
			content, followed = followed[0], followed[1:]
			outside += content.Digest + ","
		}
		contents[source.Pointer] = content
	}
	offer := &Offer{Document: d, Contents: contents, Subject: Digest([]byte(d.whole + outside)), Scope: Digest([]byte(d.frame+outside)) + "."}
	if offer.SideSubject = offer.Subject; !d.Asks && !BuiltIn(d.App) {
		offer.SideSubject = d.title
	}
	return offer
}

// Item returns the item that has this subject, or nil.
func (o *Offer) Item(subject string) *Item {
	if key, inScope := strings.CutPrefix(subject, o.Scope); inScope {
		return o.itemByKey[key]
	}
	return nil
}

// Offers reports whether anything on the page has this subject.
func (o *Offer) Offers(subject string) bool {
	return subject == o.Subject || subject == o.SideSubject || o.Item(subject) != nil ||
		subject != "" && slices.ContainsFunc(o.Buttons, func(b *Button) bool { return b.Subject == subject })
}

// SubjectOf returns the subject of one of the page's buttons.
func (o *Offer) SubjectOf(button *Button) string {
	if button.Subject != "" {
		return button.Subject
	}
	return o.Subject
}
