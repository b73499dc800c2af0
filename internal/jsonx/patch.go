package jsonx

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Merge applies a JSON merge patch (RFC 7386) to valid JSON. It is not left to
// evanphx/json-patch, which drops null cells from the rows of a patched array
// and adds new keys in random order; both would change what a person sees.
func Merge(target, patch []byte) []byte {
	changes, isObject := ParseObject(patch)
	if !isObject {
		return patch
	}
	merged, _ := ParseObject(target)
	position := make(map[string]int, len(merged))
	for i, member := range merged {
		position[member.Key] = i
	}
	for _, change := range changes {
		i, exists := position[change.Key]
		if !exists {
			i, merged = len(merged), append(merged, Member{Key: change.Key})
		}
		if string(change.Value) == "null" {
			merged[i].Value = nil
		} else {
			merged[i].Value = Merge(merged[i].Value, change.Value)
		}
	}
	return slices.DeleteFunc(merged, func(m Member) bool { return m.Value == nil }).JSON()
}

// At returns the text of the value at a JSON pointer, or nil.
func At(text []byte, pointer string) json.RawMessage {
	start, end := span(text, pointer)
	if start == end {
		return nil
	}
	return text[start:end]
}

// MergeAt applies a merge patch to the value at a pointer, which must exist.
func MergeAt(text []byte, pointer string, patch []byte) []byte {
	start, end := span(text, pointer)
	return slices.Concat(text[:start], Merge(text[start:end], patch), text[end:])
}

func span(text []byte, pointer string) (start, end int) {
	for token := range jsontext.Pointer(pointer).Tokens() {
		offset, found := child(text[start:], token)
		if !found {
			return 0, 0
		}
		start += offset
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text[start:]))
	value, err := decoder.ReadValue()
	if err != nil {
		return 0, 0
	}
	end = start + int(decoder.InputOffset())
	return end - len(value), end
}

// child finds where one member or element of the leading value starts.
func child(text []byte, name string) (offset int, found bool) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	open, err := decoder.ReadToken()
	if err != nil {
		return 0, false
	}
	isObject := open.Kind() == '{'
	for {
		if isObject {
			if _, err := decoder.ReadToken(); err != nil || decoder.StackDepth() != 1 {
				return 0, false
			}
		}
		value, err := decoder.ReadValue()
		if err != nil || decoder.StackDepth() != 1 {
			return 0, false
		}
		if decoder.StackPointer().LastToken() == name {
			return int(decoder.InputOffset()) - len(value), true
		}
	}
}
