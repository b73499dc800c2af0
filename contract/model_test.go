package contract_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"owg/contract"
)

// shown is a question as the model knows it: by its words, with no digests.
type shown struct {
	title string
	items []string
	round int
}

func (q shown) json() string {
	return strings.TrimSuffix(list(q.title, q.items...), "}") + `,"actions_requested":` + yesNo + "}"
}

// offers is whether a click on target in an earlier question means the same in this one.
func (q shown) offers(then shown, target string) bool {
	if item, _, isItem := strings.Cut(target, "/"); isItem {
		return q.title == then.title && slices.Contains(q.items, item)
	}
	return q.title == then.title && slices.Equal(q.items, then.items) && (target != "yes" || q.round == then.round)
}

type given struct {
	id, target string
	to         shown
	send       contract.Send
	fate       string
	listed     bool
	// standing is whether it still keeps its page or item from another answer.
	standing bool
}

func (g *given) place() string {
	if item, _, isItem := strings.Cut(g.target, "/"); isItem {
		return item
	}
	return map[string]string{"yes": "page", "no": "page"}[g.target]
}

type tab struct {
	view contract.View
	sees shown
}

type model struct {
	scene
	dir     string
	now     shown
	closed  bool
	tabs    [2]tab
	answers []*given
	clicks  int
}

func (m *model) change(next shown, full bool) {
	if next.round = m.now.round; full {
		next.round++
	}
	m.closed = m.closed && !full && next.offers(m.now, "no")
	m.now = next
	for _, a := range m.answers {
		switch {
		case a.fate == "collected":
			a.listed, a.standing = false, a.standing && !full && next.offers(a.to, a.target)
		case a.fate == "saved" && !next.offers(a.to, a.target):
			a.fate, a.listed, a.standing = "superseded", false, false
		}
	}
}

func drawQuestion(t *rapid.T) shown {
	return shown{
		title: rapid.SampledFrom([]string{"A", "A", "A", "B"}).Draw(t, "title"),
		items: rapid.SampledFrom([][]string{{"x", "y"}, {"x", "y"}, {"y"}, {"z", "y"}}).Draw(t, "items"),
	}
}

func (m *model) listed() (ids []string) {
	for _, a := range m.answers {
		if a.listed {
			ids = append(ids, a.id)
		}
	}
	return ids
}

func (m *model) collected(clear bool) {
	for _, a := range m.answers {
		if a.listed {
			a.fate, a.listed = "collected", !clear
		}
	}
}

func (m *model) press(t *rapid.T) {
	tab := m.tabs[rapid.IntRange(0, 1).Draw(t, "tab")]
	target := rapid.SampledFrom([]string{"yes", "no", "more"}).Draw(t, "button")
	if rapid.Bool().Draw(t, "on an item") {
		target = rapid.SampledFrom(tab.sees.items).Draw(t, "item") + "/" + target
	}
	m.clicks++
	click := &given{id: "c" + strconv.Itoa(m.clicks), target: target, to: tab.sees, send: aim(tab.view, target), fate: "saved", listed: true, standing: true}
	click.send.ID = click.id
	var rival *given
	for _, a := range m.answers {
		if a.standing && a.place() != "" && a.place() == click.place() {
			rival = a
		}
	}
	allowed := !m.closed && m.now.offers(tab.sees, target) && (rival == nil || rival.place() != "page" && rival.fate == "saved")
	if err := m.Answer(background, click.send); (err == nil) != allowed {
		t.Fatalf("%s on %v, now %v: got %v, want stored=%v", target, tab.sees, m.now, err, allowed)
	}
	if allowed {
		if m.answers = append(m.answers, click); rival != nil {
			rival.fate, rival.listed, rival.standing = "withdrawn", false, false
		}
	}
}

func idsOf(actions []contract.Action) (ids []string) {
	for _, action := range actions {
		ids = append(ids, action.ID)
	}
	return ids
}

func (m *model) moves() map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"write": func(t *rapid.T) {
			next := drawQuestion(t)
			m.write(next.json())
			m.change(next, true)
		},
		"raw write": func(t *rapid.T) {
			next := drawQuestion(t)
			m.put(contract.StateFile, next.json())
			m.change(next, true)
			m.view()
		},
		"file-only agent": func(t *rapid.T) {
			next := drawQuestion(t)
			_ = os.Remove(m.file(contract.ActionsFile))
			m.put(contract.StateFile, next.json())
			m.collected(true)
			m.change(next, true)
			m.view()
		},
		"update": func(t *rapid.T) {
			next := rapid.SampledFrom([]shown{m.now, drawQuestion(t)}).Draw(t, "next")
			m.update(strings.Replace(next.json(), "{", fmt.Sprintf(`{"version":%d,`, m.clicks), 1))
			m.change(next, false)
		},
		"look":        func(t *rapid.T) { m.tabs[rapid.IntRange(0, 1).Draw(t, "tab")] = tab{m.view(), m.now} },
		"both look":   func(*rapid.T) { m.tabs = [2]tab{{m.view(), m.now}, {m.view(), m.now}} },
		"click":       m.press,
		"click again": m.press,
		"click more":  m.press,
		"retry": func(t *rapid.T) {
			if len(m.answers) == 0 {
				t.Skip()
			}
			m.ok(m.Answer(background, rapid.SampledFrom(m.answers).Draw(t, "answer").send))
		},
		"wait": func(t *rapid.T) {
			clear := rapid.Bool().Draw(t, "clear")
			result := m.poll(contract.WaitOptions{Clear: clear})
			m.equal(idsOf(result.Actions), m.listed())
			m.equal(result.Status == contract.Answered, len(m.listed()) > 0)
			m.collected(clear)
		},
		"clear": func(*rapid.T) {
			m.collect(true)
			m.collected(true)
		},
		"close": func(t *rapid.T) {
			if rapid.IntRange(0, 3).Draw(t, "rarely") != 3 {
				t.Skip()
			}
			_, err := m.Close(background, contract.Ending{})
			m.ok(err)
			m.closed = true
			for _, a := range m.answers {
				if a.listed = false; a.fate == "saved" {
					a.fate, a.standing = "superseded", false
				}
			}
		},
		"restart": func(t *rapid.T) { m.scene = sceneIn(t, m.dir) },
		"":        func(*rapid.T) { m.equal(idsOf(m.onDisk().Actions), m.listed()) },
	}
}

// The model decides each click's fate from the rules alone. The history must
// then hold every stored click once, with that fate, under the question it saw.
func TestNoAnswerIsLostDoubledOrMisdirected(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "20270102", "rapid.steps": "60", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			_ = f.Value.Set(value)
		}
	}
	rapid.Check(t, func(rt *rapid.T) {
		m := &model{dir: t.TempDir()}
		m.scene = sceneIn(rt, m.dir)
		moves := m.moves()
		moves["write"](rt)
		moves["both look"](rt)
		rt.Repeat(moves)

		var got, want []string
		exchanges, err := m.History(background)
		m.ok(err)
		for _, exchange := range exchanges {
			for _, answer := range exchange.Answers {
				got = append(got, answer.ID+" "+exchange.Title+" "+answer.Fate)
			}
		}
		for _, a := range m.answers {
			want = append(want, a.id+" "+a.to.title+" "+a.fate)
		}
		m.equal(got, want)
	})
}
