package contract_test

import (
	"errors"
	"os"
	"testing"
	"time"

	"owg/contract"
)

var anyAnswer = contract.WaitOptions{}

func TestRule1ClickNeedsItsSubjectOnOffer(t *testing.T) {
	s := newScene(t)
	s.write(question("Old"))
	old := s.view()
	s.update(`{"title":"New"}`)
	s.refused(s.Answer(background, aim(old, "yes")), contract.RefusedChanged)
	s.refused(s.Answer(background, aim(old, "no")), contract.RefusedChanged)
	s.expect("", "")
}

func TestRule1ConsentNeedsItsRound(t *testing.T) {
	s := newScene(t)
	s.write(question("Deploy"))
	tuesday := s.view()
	s.put(contract.StateFile, question("Deploy"))
	s.refused(s.Answer(background, aim(tuesday, "yes")), contract.RefusedChanged)
	s.ok(s.Answer(background, aim(tuesday, "no")))
}

func TestRule1RoundsOfADeletedFolderDoNotReturn(t *testing.T) {
	s := newScene(t)
	s.write(question("Deploy"))
	before := s.view()
	s.ok(os.RemoveAll(s.Path()))
	s.refused(s.Answer(background, aim(before, "yes")), contract.RefusedChanged)
	s.write(question("Deploy"))
	s.refused(s.Answer(background, aim(before, "yes")), contract.RefusedChanged)
}

func TestRule2RetryStoresOnce(t *testing.T) {
	s := newScene(t)
	s.write(list("L", "a", "b"))
	send := aim(s.view(), "a/yes")
	send.ID = "once"
	s.ok(s.Answer(background, send))
	s.ok(s.Answer(background, send))
	s.expect("yes", "")
	s.collect(true)
	s.write(list("L", "a", "b"))
	s.ok(s.Answer(background, send))
	s.expect("", "")
}

func TestRule2CollectedOnlyOncePrinted(t *testing.T) {
	s := newScene(t)
	s.write(question("Q"))
	s.click("yes")
	brokenPipe := errors.New("broken pipe")
	_, err := s.Wait(background, contract.WaitOptions{Clear: true}, func(contract.Result) error { return brokenPipe })
	s.equal(err, brokenPipe)
	s.equal(s.view().Uncollected, 1)
	s.equal(s.poll(anyAnswer).ActionID, "yes")
	s.equal(s.view().Uncollected, 0)
}

func TestRule2SendIsAllOrNothing(t *testing.T) {
	s := newScene(t)
	s.write(list("L", "a", "b"))
	send := aim(s.view(), "a/yes")
	send.Clicks = append(send.Clicks, aim(s.view(), "b/absent").Clicks...)
	s.refused(s.Answer(background, send), contract.RefusedRequest)
	s.expect("", "")
}

func TestRule3OneDecisionPerRoundAndSubject(t *testing.T) {
	s := newScene(t)
	s.write(question("Q"))
	s.refused(s.try("absent"), contract.RefusedRequest)
	s.click("more", "more", "no")
	s.refused(s.try("yes"), contract.RefusedDecided)
	s.collect(true)
	s.update(`{"version":2}`)
	s.refused(s.try("yes"), contract.RefusedDecided)
	s.update(`{"title":"Other"}`)
	s.click("yes")
}

func TestRule3ConsentNeedsValidFields(t *testing.T) {
	s := newScene(t)
	s.write(`{"data":{"sections":[{"type":"form","fields":[{"key":"name","required":true}]}]},"actions_requested":` + yesNo + `}`)
	s.refused(s.try("yes"), contract.RefusedFields)
	s.click("no")
}

func TestRule3ItemChangesUntilCollected(t *testing.T) {
	s := newScene(t)
	s.write(list("L", "a", "b"))
	s.click("a/yes", "b/yes", "a/no", "b/undo")
	s.expect("no", "")
	s.collect(true)
	s.refused(s.try("a/yes"), contract.RefusedCollected)
	s.refused(s.try("a/undo"), contract.RefusedCollected)
	s.equal(s.fates(), "[L:yes:withdrawn L:yes:withdrawn L:no:collected]")
}

func TestRule3CustomAppSendsAnything(t *testing.T) {
	s := newScene(t)
	s.ok(s.Folder().SetApp(background, "./app"))
	s.write(`{"data":{"sections":"mine"}}`)
	send := aim(s.view(), "row")
	send.Clicks[0].Type, send.Clicks[0].Value = "approve", []byte(`{"n":1e2}`)
	s.ok(s.Answer(background, send))
	s.ok(s.Answer(background, send))
	s.expect("row,row", "")
	s.equal(compact(s.poll(anyAnswer).Value), `{"n":1e2}`)
}

func TestRule4ClearRemovesExactlyWhatWasPrinted(t *testing.T) {
	s := newScene(t)
	s.write(list("L", "a", "b"))
	s.click("a/yes")
	s.collect(false)
	s.expect("yes", "")
	// The click has to wait for the lock, which a blocked reader gives up.
	s.ok(s.Read(background, true, func(contract.Actions) error { return s.try("b/no") }))
	s.expect("no", "")
}

func TestRule4SlowReaderFixesTheAnswer(t *testing.T) {
	s := newScene(t)
	s.write(list("L", "a"))
	s.click("a/yes")
	var undo error
	s.ok(s.Read(background, false, func(contract.Actions) error {
		undo = s.try("a/undo")
		_, err := s.Write(background, []byte(list("Next", "a")))
		return err
	}))
	s.refused(undo, contract.RefusedCollected)
	s.expect("", "")
	s.equal(s.fates(), "[L:yes:collected]")
}

func TestRule5AnyChangeRetiresCollectedAnswers(t *testing.T) {
	for name, change := range map[string]func(scene){
		"update": func(s scene) { s.update(`{"version":7}`) },
		"write":  func(s scene) { s.write(question("Q")) },
		"raw":    func(s scene) { s.put(contract.StateFile, question("Q")) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.write(question("Q"))
			s.click("no")
			s.collect(false)
			change(s)
			s.expect("", "")
			s.equal(s.fates(), "[Q:no:collected]")
		})
	}
}

func TestRule5CopyThatKeepsTheTimeIsAWrite(t *testing.T) {
	s := newScene(t)
	s.write(question("Q"))
	s.click("yes")
	s.collect(false)
	info, err := os.Stat(s.file(contract.StateFile))
	s.ok(err)
	s.put(contract.StateFile, question("Q"))
	s.ok(os.Chtimes(s.file(contract.StateFile), time.Time{}, info.ModTime()))
	s.equal(s.poll(anyAnswer).Status, contract.Timeout)
}

func TestRule6ConsentSurvivesOnlyUpdate(t *testing.T) {
	s := newScene(t)
	s.write(question("Deploy"))
	s.click("more", "yes")
	s.equal(len(s.update(`{"updated_at":"now"}`).Superseded), 0)
	s.equal(names(s.write(question("Deploy")).Superseded), "yes")
	s.expect("more", "yes")
	s.equal(s.view().Lapsed[0].ActionID, "yes")
}

func TestRule6FeedbackSharesItsButtonsFate(t *testing.T) {
	s := newScene(t)
	state := `{"actions_requested":[{"id":"approve"},{"id":"why","type":"input"}]}`
	s.write(state)
	s.click("approve")
	s.write(state)
	s.expect("", "approve,why")
}

func TestRule6ItemAnswerFollowsItsItem(t *testing.T) {
	s := newScene(t)
	s.write(list("L", "a", "b", "c"))
	s.click("a/no", "c/yes")
	s.write(list("L", "b", "c"))
	s.expect("yes", "no")
	s.equal(compact(s.onDisk().Actions[0].Metadata), `{"context":{"item_id":"c","item_index":1,"section_index":0,"section_id":"todo"}}`)
}

func TestRule6CancelOnALiveDashboardSurvives(t *testing.T) {
	s := newScene(t)
	dashboard := func(message string) string {
		return `{"status":"processing","title":"Build","message":"` + message + `","actions_requested":` + yesNo + `}`
	}
	s.write(dashboard("1"))
	seen := s.view()
	s.write(dashboard("2"))
	s.refused(s.Answer(background, aim(seen, "yes")), contract.RefusedChanged)
	s.ok(s.Answer(background, aim(seen, "no")))
	s.write(dashboard("3"))
	s.expect("no", "")
}

func TestRule6CloseSupersedes(t *testing.T) {
	s := newScene(t)
	s.write(question("Q"))
	s.click("no")
	report, err := s.Close(background, contract.Ending{Message: "Bye"})
	s.ok(err)
	s.equal(names(report.Superseded), "no")
	s.expect("", "no")
	s.refused(s.try("more"), contract.RefusedEnded)
}

func TestRule7WaitEndsAsReplaced(t *testing.T) {
	s := newScene(t)
	s.write(question("One"))
	result := s.waiting(anyAnswer)
	s.put(contract.StateFile, question("Two"))
	s.equal(result().Status, contract.Replaced)
}

func TestRule7WaitGoesOnOtherwise(t *testing.T) {
	s := newScene(t)
	s.write(`{"status":"processing"}`)
	result := s.waiting(anyAnswer)
	s.write(question("One"))
	s.write(question("One"))
	s.update(`{"title":"Reworded"}`)
	s.click("yes")
	s.equal(result().ActionID, "yes")
}

func TestRule7LateWaiterLeavesTheNextAnswer(t *testing.T) {
	s := newScene(t)
	mine := s.write(question("Mine"))
	s.write(question("Theirs"))
	s.click("yes")
	s.equal(s.poll(contract.WaitOptions{Round: mine.Round}).Status, contract.Replaced)
	s.equal(s.view().Uncollected, 1)
}

func TestRule7ActionTypeEndsWhenDecidedOtherwise(t *testing.T) {
	s := newScene(t)
	s.write(question("Q"))
	result := s.waiting(contract.WaitOptions{ActionType: "approve"})
	s.click("more", "no")
	ended := result()
	s.equal([]any{ended.Status, ended.ActionID, names(ended.Actions)}, "[closed  more,no]")
}

func TestRule8TimeoutLeavesTheQuestionOpen(t *testing.T) {
	s := newScene(t)
	s.write(question("Q"))
	s.equal(s.poll(anyAnswer).Status, contract.Timeout)
	s.equal(s.view().NeedsAnswer, true)
	result := s.waiting(anyAnswer)
	_, err := s.Close(background, contract.Ending{})
	s.ok(err)
	s.equal(result().Status, contract.Closed)
	s.write(question("Q"))
	s.click("yes")
	s.equal(s.poll(anyAnswer).Status, contract.Answered)
}

const scripted = `{"actions":[{"action_id":"yes","type":"approve","value":true}]}`

func TestRule9ScriptedEntryIsAnAnswer(t *testing.T) {
	s := newScene(t)
	s.put(contract.StateFile, question("Q"))
	s.put(contract.ActionsFile, scripted)
	result := s.poll(anyAnswer)
	s.equal([]any{result.ActionID, string(result.Value), result.Actions[0].Via}, "[yes true file]")
}

func TestRule9OlderEntryIsNot(t *testing.T) {
	s := newScene(t)
	s.put(contract.ActionsFile, scripted)
	s.age(contract.ActionsFile)
	s.put(contract.StateFile, question("Q"))
	s.equal(s.poll(anyAnswer).Status, contract.Timeout)
	s.expect("", "yes")
}

func TestRule9HalfWrittenActionsAreWaitedOut(t *testing.T) {
	s := newScene(t)
	s.write(question("Q"))
	result := s.waiting(anyAnswer)
	file, err := os.Create(s.file(contract.ActionsFile))
	s.ok(err)
	for _, half := range []string{scripted[:30], scripted[30:]} {
		time.Sleep(30 * time.Millisecond)
		_, err = file.WriteString(half)
		s.ok(err)
	}
	s.ok(file.Close())
	s.equal(result().ActionID, "yes")
}
