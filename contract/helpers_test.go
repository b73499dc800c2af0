package contract_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"owg/contract"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const yesNo = `[{"id":"yes","type":"approve"},{"id":"no","type":"reject"},{"id":"more","type":"custom"}]`

func question(title string) string {
	return fmt.Sprintf(`{"title":%q,"actions_requested":%s}`, title, yesNo)
}

func list(title string, ids ...string) string {
	var items []string
	for _, id := range ids {
		items = append(items, fmt.Sprintf(`{"id":%q,"actions":%s}`, id, yesNo))
	}
	return fmt.Sprintf(`{"title":%q,"data":{"sections":[{"type":"items","id":"todo","items":[%s]}]}}`, title, strings.Join(items, ","))
}

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// scene is one session, with the agent's and the person's moves.
type scene struct {
	failer
	*contract.Session
}

func newScene(t *testing.T) scene { return sceneIn(t, t.TempDir()) }

func sceneIn(t failer, dir string) scene {
	folder, _ := contract.At(filepath.Join(dir, ".owg"))
	session, _ := folder.Session("")
	return scene{t, session}
}

var background = context.Background()

func (s scene) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatalf("unexpected error: %v", err)
	}
}

func (s scene) equal(got, want any) {
	s.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.Fatalf("got  %v\nwant %v", got, want)
	}
}

func (s scene) refused(err error, code string) {
	s.Helper()
	if refusal, ok := errors.AsType[*contract.Refusal](err); !ok || refusal.Code != code {
		s.Fatalf("got %v, want a refusal as %q", err, code)
	}
}

func (s scene) write(state string) contract.Report {
	s.Helper()
	report, err := s.Write(background, []byte(state))
	s.ok(err)
	return report
}

func (s scene) update(patch string) contract.Report {
	s.Helper()
	report, err := s.Update(background, "", []byte(patch))
	s.ok(err)
	return report
}

func (s scene) file(name string) string { return filepath.Join(s.Path(), name) }

// put writes a file in place, as cat > does.
func (s scene) put(name, content string) {
	s.Helper()
	s.ok(os.MkdirAll(s.Path(), 0o755))
	s.ok(os.WriteFile(s.file(name), []byte(content), 0o644))
}

// age makes a file look as though it was written a minute ago.
func (s scene) age(name string) {
	s.ok(os.Chtimes(s.file(name), time.Time{}, time.Now().Add(-time.Minute)))
}

func (s scene) view() contract.View {
	s.Helper()
	view, err := s.View(background)
	s.ok(err)
	return view
}

// aim is a click on what a view shows: "yes", or "item/yes".
func aim(view contract.View, target string) contract.Send {
	click := contract.Click{ActionID: target, Subject: view.Offer.Subject}
	if name, id, isItem := strings.Cut(target, "/"); isItem {
		item, _ := view.Offer.FindItem(name)
		click = contract.Click{ActionID: id, Subject: view.Offer.Scope + item.Key, Undo: id == "undo"}
	}
	for _, button := range view.Offer.Buttons {
		if button.ID == target {
			click.Subject = view.Offer.SubjectOf(button)
		}
	}
	return contract.Send{Round: view.Round, Clicks: []contract.Click{click}}
}

func (s scene) try(target string) error { return s.Answer(background, aim(s.view(), target)) }

func (s scene) click(targets ...string) {
	s.Helper()
	for _, target := range targets {
		s.ok(s.try(target))
	}
}

// poll is a wait that does not block.
func (s scene) poll(options contract.WaitOptions) contract.Result {
	s.Helper()
	ctx, cancel := context.WithTimeout(background, 0)
	defer cancel()
	result, err := s.Wait(ctx, options, nil)
	s.ok(err)
	return result
}

// waiting starts a wait, and returns once it is blocked.
func (s scene) waiting(options contract.WaitOptions) func() contract.Result {
	done := make(chan func() contract.Result)
	go func() {
		ctx, cancel := context.WithTimeout(background, time.Minute)
		defer cancel()
		result, err := s.Wait(ctx, options, nil)
		done <- func() contract.Result { s.Helper(); s.ok(err); return result }
	}()
	for !s.view().Waiting {
		time.Sleep(time.Millisecond)
	}
	return func() contract.Result { s.Helper(); return (<-done)() }
}

func (s scene) collect(clear bool) {
	s.ok(s.Read(background, clear, func(contract.Actions) error { return nil }))
}

// onDisk is actions.json as a script would read it, after settling.
func (s scene) onDisk() (actions contract.Actions) {
	s.Helper()
	s.view()
	if content, err := os.ReadFile(s.file(contract.ActionsFile)); err == nil {
		s.ok(json.Unmarshal(content, &actions))
	}
	return actions
}

func (s scene) expect(answers, superseded string) {
	s.Helper()
	actions := s.onDisk()
	s.equal(names(actions.Actions)+" | "+names(actions.Superseded), answers+" | "+superseded)
}

func (s scene) fates() (fates []string) {
	exchanges, err := s.History(background)
	s.ok(err)
	for _, exchange := range exchanges {
		for _, answer := range exchange.Answers {
			fates = append(fates, exchange.Title+":"+answer.ActionID+":"+answer.Fate)
		}
	}
	return fates
}

func names(actions []contract.Action) string {
	var ids []string
	for action := range slices.Values(actions) {
		ids = append(ids, action.ActionID)
	}
	return strings.Join(ids, ",")
}

func compact(text []byte) string { return strings.Join(strings.Fields(string(text)), "") }
