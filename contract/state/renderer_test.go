package state_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"owg/contract/state"
)

// e2e/fields.spec.js runs the same cases through the page's own evaluator.
func TestBehaviors(t *testing.T) {
	content, _ := os.ReadFile("testdata/behaviors.json")
	var cases []struct {
		Fields, Behaviors json.RawMessage
		Values            map[string]any
		Hidden, Disabled  []string
	}
	if err := json.Unmarshal(content, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		filled := parse(t, fmt.Sprintf(`{"behaviors":%s,"data":{"sections":[{"type":"form","fields":%s}]}}`, c.Behaviors, c.Fields)).Fill(c.Values)
		hidden, disabled := slices.Sorted(maps.Keys(filled.Hidden)), slices.Sorted(maps.Keys(filled.Disabled))
		if !slices.Equal(hidden, c.Hidden) || !slices.Equal(disabled, c.Disabled) {
			t.Errorf("%s with %v: hid %v and disabled %v", c.Behaviors, c.Values, hidden, disabled)
		}
	}
}

func TestRendererFaults(t *testing.T) {
	for content, want := range map[string]string{
		sections(`{"type":"metric","cards":[{"lable":"x"}]}`):                                     `/data/sections/0/cards/0/lable: "lable" is not a known key; did you mean "label"?`,
		sections(`{"type":"tabs","tabs":[{"sections":[{"type":"tabel"}]}]}`):                      `/data/sections/0/tabs/0/sections/0/type: "tabel" is not a section type; did you mean "table"?`,
		sections(`{"type":"network","nodes":[{"id":"web"}],"edges":[{"from":"web","to":"wbe"}]}`): `/data/sections/0/edges/0/to: there is no node "wbe"; did you mean "web"?`,
		sections(`{"type":"code","file":"a","content":"b"}`):                                      `/data/sections/0/content: this and "file" cannot both be shown; keep one`,
		fields(`{"key":"a","type":"password","value":"hunter2"}`):                                 `/data/sections/0/fields/0/value: a password field cannot have an initial value; remove it`,
		fields(`{"key":"a","type":"date","min":"1/2/2027"}`):                                      `/data/sections/0/fields/0/min: "1/2/2027" does not fit a date field. Enter a date, such as 2027-03-01.`,
		`{"pages":{"home":{}},"actions_requested":[{"id":"a","navigateTo":"hom"}]}`:               `/actions_requested/0/navigateTo: there is no page "hom"; did you mean "home"?`,
		`{"behaviors":[{"when":{"field":"a","empty":true}}]}`:                                     `/behaviors/0/when/field: there is no field "a"; the page has none`,
	} {
		if _, err := state.Parse([]byte(content), state.AppDynamic); fmt.Sprint(err) != want {
			t.Errorf("%s\ngot  %v\nwant %s", content, err, want)
		}
	}
}

func TestNoPageIsOutOfReach(t *testing.T) {
	document := parse(t, `{"pages":{"z":{"actions_requested":[{"id":"go","navigateTo":"linked"}]},"linked":{"hidden":true},"orphan":{"hidden":true}}}`)
	var got []string
	for _, page := range document.Pages {
		got = append(got, fmt.Sprint(page.Key, " ", page.Listed))
	}
	if want := "[z true linked false orphan true]"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func fillSchema(t *testing.T, schema, entered string) (value, faults string) {
	t.Helper()
	content, err := state.FromSchema([]byte(schema))
	if err != nil {
		t.Fatal(err)
	}
	var values map[string]any
	_ = json.Unmarshal([]byte(entered), &values)
	filled := parse(t, string(content)).Fill(values)
	for _, fault := range filled.Faults {
		faults += fault.Key + ": " + fault.Message
	}
	return string(filled.Value), faults
}

func TestSchemaForm(t *testing.T) {
	const schema = `{"type":"object","required":["name","db"],"$defs":{"port":{"type":"integer","minimum":1,"default":5432}},"properties":{
		"name":{"type":"string"},
		"db":{"type":"object","properties":{"port":{"$ref":"#/$defs/port"},"mode":{"enum":["ro","rw"]}}},
		"proxy":{"type":"object","required":["host"],"properties":{"host":{"type":"string"},"user":{"anyOf":[{"type":"string"},{"type":"null"}]}}},
		"ids":{"type":"array","items":{"type":"integer"}},
		"users":{"type":"array","items":{"type":"object","required":["mail"],"properties":{"mail":{"type":"string"},"age":{"type":"number"}}}},
		"next":{"$ref":"#"}}}`
	for _, c := range []struct{ entered, value, faults string }{
		{`{"name":"a"}`, `{"name":"a","db":{"port":5432}}`, ""},
		{`{}`, "", "name: This is required."},
		{`{"name":"a","db.port":"0"}`, "", "db.port: Enter 1 or more."},
		{`{"name":"a","db.port":"1.5"}`, "", "db.port: Enter an integer."},
		{`{"name":"a","proxy.user":"u"}`, "", "proxy.host: This is required."},
		{`{"name":"a","ids":"1\nx"}`, "", "ids: #2: Enter an integer."},
		{`{"name":"a","users":[{"age":"3"}]}`, "", "users: #1, mail: This is required."},
		{
			`{"name":"a","db.mode":"rw","ids":"1\n\n9007199254740993\n","users":[{"mail":"m","age":"3"}],"next":"{\"name\":\"b\",\"db\":{}}"}`,
			`{"name":"a","db":{"port":5432,"mode":"rw"},"ids":[1,9007199254740993],"users":[{"mail":"m","age":3}],"next":{"name":"b","db":{}}}`, "",
		},
	} {
		if value, faults := fillSchema(t, schema, c.entered); faults != c.faults || faults == "" && value != c.value {
			t.Errorf("%s: got %s, %q", c.entered, value, faults)
		}
	}
	if value, _ := fillSchema(t, `{"type":"array","items":{"enum":[1,2]}}`, `{"value":["2"]}`); value != "[2]" {
		t.Errorf("a bare array gave %s", value)
	}
}

func TestSchemaFormLoadsNoOutsideReference(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside.json")
	_ = os.WriteFile(outside, []byte(`{"type":"string"}`), 0o600)
	content, _ := state.FromSchema([]byte(`{"properties":{"a":{"$ref":"file://` + filepath.ToSlash(outside) + `"}}}`))
	if _, err := state.Parse(content, state.AppDynamic); err == nil || !strings.Contains(err.Error(), "must point within it") {
		t.Errorf("got %v", err)
	}
}
