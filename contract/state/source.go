package state

import "strings"

// Source is content that the page fetches apart from the state.
type Source struct {
	// Pointer is the section's, or for an image's two sides its before or after.
	Pointer string
	// Kind is the section's type, or KindChanges.
	Kind string
	// File is the path as written. Without one, the content is in Inline.
	File string
	// Inline holds the section's keys that say what the content is.
	Inline object
	// FilePointer is where File is written.
	FilePointer string

	digest string
}

// KindChanges is the file list of an approval-review state.
const KindChanges = "changes"

// Content is what a Source holds at present.
type Content struct {
	// Digest changes with the content. For a log, it does not when lines are appended.
	Digest string `json:"digest"`
	Size   int64  `json:"size,omitempty"`
	// Problem is why a file cannot be shown.
	Problem string `json:"problem,omitempty"`
}

// IsFollowed reports whether only the session can tell if the content has changed.
func (s *Source) IsFollowed() bool { return s.File != "" || s.Kind == "log" }

// Followed returns the sources whose content Offer needs.
func (d *Document) Followed() (followed []*Source) {
	for _, source := range d.Sources {
		if source.IsFollowed() {
			followed = append(followed, source)
		}
	}
	return followed
}

// Source returns the source at a pointer, or nil.
func (d *Document) Source(pointer string) *Source {
	for _, source := range d.Sources {
		if source.Pointer == pointer {
			return source
		}
	}
	return nil
}

// Lines returns the lines of a log that has no file.
func (s *Source) Lines() []string { return asStrings(s.Inline["lines"]) }

// inlineKeys are those that a file stands in for, by section type.
var inlineKeys = map[string][]string{
	"text": {"content"}, "code": {"content"}, "html": {"content"}, "diff": {"content", "old_text", "new_text"},
	"table": {"rows"}, "log": {"lines"}, "image": {"src", "before", "after"},
}

func (w *walker) sources(section *Section) {
	spec, pointer, keys := section.spec, section.Pointer, inlineKeys[section.Type]
	if keys == nil {
		return
	}
	source := &Source{Pointer: pointer, Kind: section.Type, File: asString(spec["file"]), FilePointer: pointer + "/file"}
	source.Inline = pick(spec, append(keys, "path", "columns", "delimiter", "key")...)
	for _, key := range keys {
		if source.File != "" && spec[key] != nil {
			w.faults.add(pointer+"/"+key, `this and "file" cannot both be shown; keep one`)
		}
	}
	if spec["content"] != nil && section.Type == "diff" && (spec["old_text"] != nil || spec["new_text"] != nil) {
		w.faults.add(pointer+"/content", `this and "old_text" or "new_text" cannot both be shown; keep one`)
	}
	if source.File != "" || section.Type == "diff" || section.Type == "log" || section.Type == "table" {
		w.addSource(source)
	}
	for _, side := range []string{"before", "after"} {
		if file := asString(spec[side]); section.Type == "image" && file != "" && !strings.HasPrefix(file, "data:") {
			w.addSource(&Source{Pointer: pointer + "/" + side, Kind: "image", File: file, FilePointer: pointer + "/" + side})
		}
	}
}

func (w *walker) addSource(source *Source) {
	if !source.IsFollowed() {
		source.digest = Digest(canonical(nil, source.Inline))
	}
	w.Sources = append(w.Sources, source)
}

func pick(spec object, keys ...string) object {
	picked := object{}
	for _, key := range keys {
		if spec[key] != nil {
			picked[key] = spec[key]
		}
	}
	return picked
}
