package state_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"owg/contract/state"
)

func parse(t *testing.T, content string) *state.Document {
	t.Helper()
	document, err := state.Parse([]byte(content), state.AppDynamic)
	if err != nil {
		t.Fatalf("%s: %v", content, err)
	}
	return document
}

func sections(list string) string { return `{"data":{"sections":[` + list + `]}}` }
func fields(list string) string   { return sections(`{"type":"form","fields":[` + list + `]}`) }
func button(keys string) string   { return `{"actions_requested":[{` + keys + `}]}` }

func TestFaultsNameThePlaceAndTheFix(t *testing.T) {
	for content, want := range map[string]string{
		fields(`{"key":"a"},{"key":"b","type":"selct"}`):             `/data/sections/0/fields/1/type: "selct" is not a field type; did you mean "select"?`,
		fields(`{"name":"a"}`):                                       `/data/sections/0/fields/0/name: "name" is not a known key; did you mean "key"?`,
		fields(`{"label":"a"}`):                                      `/data/sections/0/fields/0: "key" is missing; add it to name the field in the answer`,
		fields(`{"key":"a","min_length":1}`):                         `/data/sections/0/fields/0/min_length: "min_length" is not a known key; did you mean "minLength"?`,
		fields(`{"key":"a","required":"yes"}`):                       `/data/sections/0/fields/0/required: this is a string; drop the quotes and use a boolean`,
		fields(`{"key":"a"},{"key":"a"}`):                            `/data/sections/0/fields/1: the field key "a" is also at /data/sections/0/fields/0; make it unique`,
		fields(`{"key":"a","options":["staging"],"value":"stagng"}`): `/data/sections/0/fields/0/value: "stagng" is not among the options; did you mean "staging"?`,
		fields(`{"key":"a","type":"number","min":2,"max":1}`):        `/data/sections/0/fields/0/min: this is more than "max"; lower it`,
		fields(`{"key":"a","type":"select"}`):                        `/data/sections/0/fields/0: a select needs choices; add "options"`,
		sections(`{"title":"x"}`):                                    `/data/sections/0: "type" is missing; add it`,
		button(`"id":"a","type":"aprove"`):                           `/actions_requested/0/type: "aprove" would not count as a decision; did you mean "approve"?`,
		button(`"id":"a","type":"Rejected"`):                         `/actions_requested/0/type: "Rejected" would not count as a decision; did you mean "reject"?`,
		`{"sections":[]}`:                                            `/sections: "sections" is not a known key; did you mean "data.sections"?`,
		`{"status":"done"}`:                                          `/status: "done" is not a status; did you mean "completed"?`,
		`[]`:                                                         `/: this is an array; use an object`,
		"{\n \"a\":1,\n \"a\":2}":                                    `line 3, column 2: the key /a appears twice; keep one`,
		"{\"title\":\"Z\xfcrich\"}":                                  `line 1, column 12: the text is not UTF-8; save it as UTF-8, or as UTF-16 with a byte order mark`,
		`{} {}`:                                                      `line 1, column 4: more text follows the JSON value; remove it`,
		`{"data":1e9999999}`:                                         `/data: the number limit is 1000 digits and an exponent of 3 digits; send it as a string`,
		strings.Repeat("[", 65):                                      `it is nested too deeply: the nesting limit is 64`,
	} {
		if _, err := state.Parse([]byte(content), state.AppDynamic); fmt.Sprint(err) != want {
			t.Errorf("%s\ngot  %v\nwant %s", content, err, want)
		}
	}
}

func TestOtherWordsAreValidTypes(t *testing.T) {
	for _, word := range []string{"custom", "ghost", "reset", "improve", "commit", "skip"} {
		if got := parse(t, button(`"id":"a","type":"`+word+`"`)).Buttons[0].Type; got != word || state.IsDecision(got) {
			t.Errorf("%s became %s", word, got)
		}
	}
}

func TestButtonWithoutATypeIsNeverConsentByAccident(t *testing.T) {
	for id, want := range map[string]string{"approve": "approve", "cancel": "reject", "launch": "custom"} {
		if got := parse(t, button(`"id":"`+id+`"`)).Buttons[0].Type; got != want {
			t.Errorf("%s is %s, want %s", id, got, want)
		}
	}
}

func TestSubjectIgnoresOnlyFormAndBookkeeping(t *testing.T) {
	subject := func(content string) string { return parse(t, content).Offer(nil).Subject }
	base := subject(`{"title":"T","data":{"a":1,"b":["x","y"]}}`)
	if subject(`{"version":3, "data":{"b":["\u0078","y"],"a":1}, "updated_at":"now", "title":"T"}`) != base {
		t.Error("spelling changed the subject")
	}
	for _, data := range []string{`{"a":"1","b":["x","y"]}`, `{"a":1.0,"b":["x","y"]}`, `{"a":1,"b":["xy"]}`, `{"a":1,"b":["y","x"]}`, `{"a":1,"b":["x","y"],"version":2}`} {
		if subject(`{"title":"T","data":`+data+`}`) == base {
			t.Errorf("%s kept the subject", data)
		}
	}
}

func TestValuesAreTypedAndChecked(t *testing.T) {
	for _, c := range []struct{ spec, entered, value, rule string }{
		{`"type":"number"`, `" +007.50"`, `7.50`, ""},
		{`"type":"number"`, `"-.5"`, `-0.5`, ""},
		{`"type":"number"`, `""`, `null`, ""},
		{`"type":"number"`, `"1,5"`, `null`, "number"},
		{`"type":"number"`, `"-"`, `null`, "number"},
		{`"type":"number"`, `"0-5"`, `null`, "number"},
		{`"type":"number","max":9007199254740992`, `"9007199254740993"`, `9007199254740993`, "max"},
		{`"type":"number","required":true,"min":0`, `0`, `0`, ""},
		{`"required":true`, `"  "`, `"  "`, "required"},
		{`"minLength":2`, `""`, `""`, ""},
		{`"minLength":2`, `"😀"`, `"😀"`, "minLength"},
		{`"maxLength":2`, `"abc"`, `"abc"`, "maxLength"},
		{`"pattern":"^(?=.*\\d)\\w+$"`, `"abc"`, `"abc"`, "pattern"},
		{`"pattern":"^(?=.*\\d)\\w+$"`, `"abc1"`, `"abc1"`, ""},
		{`"pattern":"^a$"`, `"a\n"`, `"a\n"`, "pattern"},
		{`"type":"email"`, `"A <a@example.com>"`, `"A <a@example.com>"`, "email"},
		{`"type":"checkbox","required":true`, `"no"`, `false`, "required"},
		{`"type":"select","options":[1,true]`, `"true"`, `true`, ""},
		{`"type":"select","options":[1]`, `"2"`, `""`, "option"},
		{`"type":"multiselect","options":["a","b"],"max":1`, `["b","a"]`, `["a","b"]`, "maxChoices"},
		{`"type":"static","value":"fixed"`, `"forged"`, `"fixed"`, ""},
	} {
		var entered any
		_ = json.Unmarshal([]byte(c.entered), &entered)
		filled := parse(t, fields(`{"key":"k",`+c.spec+`}`)).Fill(map[string]any{"k": entered})
		values, faults := filled.Fields, filled.Faults
		rule := ""
		if len(faults) > 0 {
			rule = faults[0].Rule
		}
		if got := string(values.Get("k")); got != c.value || rule != c.rule {
			t.Errorf("%s with %s: got %s breaking %q, want %s breaking %q", c.spec, c.entered, got, rule, c.value, c.rule)
		}
	}
}

func TestPatchKeepsOrderDigitsAndNullCells(t *testing.T) {
	document := parse(t, `{"title":"T","message":"m","data":{"z":1.50,"sections":[{"type":"text"},{"id":"s","type":"text"}]}}`)
	whole, _ := document.Patch("", []byte(`{"message":null,"data":{"b":[{"cell":null}],"a":2}}`))
	if want := `{"title":"T","data":{"z":1.50,"sections":[{"type":"text"},{"id":"s","type":"text"}],"b":[{"cell":null}],"a":2}}` + "\n"; string(whole) != want {
		t.Errorf("got %s", whole)
	}
	part, _ := document.Patch("s", []byte(`{"content":"<c>"}`))
	if !strings.HasSuffix(string(part), `[{"type":"text"},{"id":"s","type":"text","content":"<c>"}]}}`) {
		t.Errorf("got %s", part)
	}
}

func TestEverySectionTypeHasAValidExample(t *testing.T) {
	whole, _ := state.Schema("")
	var schema struct {
		Definitions map[string]struct {
			Enum     []string
			Examples []json.RawMessage
		}
	}
	if err := json.Unmarshal(whole, &schema); err != nil {
		t.Fatal(err)
	}
	for _, name := range schema.Definitions["sectionType"].Enum {
		examples := schema.Definitions[name+"Section"].Examples
		if len(examples) == 0 {
			t.Errorf("%s has no example", name)
		}
		for _, example := range examples {
			if warnings := parse(t, sections(string(example))).Warnings; len(warnings) > 0 {
				t.Errorf("%s: %v", name, warnings)
			}
		}
	}
}
