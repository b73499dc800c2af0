package jsonx

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Encode returns compact JSON. It panics on a value that has no JSON form,
// which only a programming error can supply.
func Encode(value any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

// Indented returns JSON for people to read, ending in a newline.
func Indented(value any) []byte {
	var out bytes.Buffer
	if err := json.Indent(&out, Encode(value), "", "  "); err != nil {
		panic(err)
	}
	return append(out.Bytes(), '\n')
}

// String returns a decoded value as a person would write it: text without
// quotes, nothing for null, and JSON for the rest.
func String(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case json.Number:
		return string(value)
	}
	return string(Encode(value))
}

// Member is one key of an Object.
type Member struct {
	Key   string
	Value json.RawMessage
}

// Object is a JSON object that keeps the order of its keys.
type Object []Member

// ParseObject splits an object into its members. Anything else gives false.
func ParseObject(text []byte) (Object, bool) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '{' {
		return nil, false
	}
	object := Object{}
	for decoder.PeekKind() != '}' {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, false
		}
		key := token.String()
		value, err := decoder.ReadValue()
		if err != nil {
			return nil, false
		}
		object = append(object, Member{key, json.RawMessage(value.Clone())})
	}
	return object, true
}

// Get returns a key's value, or nil.
func (o Object) Get(key string) json.RawMessage {
	if i := o.index(key); i >= 0 {
		return o[i].Value
	}
	return nil
}

// Set replaces a key's value in place, or appends the key.
func (o *Object) Set(key string, value json.RawMessage) {
	if i := o.index(key); i >= 0 {
		(*o)[i].Value = value
		return
	}
	*o = append(*o, Member{key, value})
}

func (o Object) index(key string) int {
	return slices.IndexFunc(o, func(m Member) bool { return m.Key == key })
}

// JSON returns the object's text. Its values are copied, not parsed again.
func (o Object) JSON() json.RawMessage {
	out := []byte{'{'}
	for i, member := range o {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(fmt.Appendf(out, "%s:", Encode(member.Key)), member.Value...)
	}
	return append(out, '}')
}

// MarshalJSON implements json.Marshaler.
func (o Object) MarshalJSON() ([]byte, error) { return o.JSON(), nil }
