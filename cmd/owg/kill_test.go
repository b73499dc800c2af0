package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"owg/contract"
)

// A page clicks as fast as it can while its server is killed at random moments.
// As the SDK does, it sends an unacknowledged click again under the same id.
func TestKilledServerLosesNoSavedAnswer(t *testing.T) {
	folder, _ := contract.At(filepath.Join(t.TempDir(), ".owg"))
	session, _ := folder.Session("")
	if _, err := session.Write(t.Context(), []byte(`{"actions_requested":[{"id":"tick"}]}`)); err != nil {
		t.Fatal(err)
	}
	view, _ := session.View(t.Context())
	random := rand.New(rand.NewPCG(2027, 1))
	saved := 0
	for range 40 {
		saved = clickUntilKilled(t, folder, view, saved, time.Duration(random.IntN(15_000))*time.Microsecond)

		actions, err := session.Peek(t.Context())
		exchanges, historyErr := session.History(t.Context())
		if err != nil || historyErr != nil {
			t.Fatal(err, historyErr)
		}
		// The click that was on its way may be there too.
		if stored := len(actions.Actions); stored != saved && stored != saved+1 || len(exchanges[0].Answers) != stored {
			t.Fatalf("%d were called saved; actions.json has %d and the history %d", saved, stored, len(exchanges[0].Answers))
		}
		for n, action := range actions.Actions {
			if action.ID != fmt.Sprint("click-", n) || exchanges[0].Answers[n].Fate != "saved" {
				t.Fatalf("answer %d is %s, %s", n, action.ID, exchanges[0].Answers[n].Fate)
			}
		}
	}
}

func clickUntilKilled(t *testing.T, folder *contract.Folder, view contract.View, saved int, life time.Duration) int {
	server := exec.Command("owg", "start", "--foreground", "--no-browser", "--data-dir", folder.Path())
	server.Env = append(server.Environ(), "OWG_HOME="+filepath.Join(folder.Project(), "home"))
	stdout, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	url, _ := bufio.NewReader(stdout).ReadString('\n')
	origin, token, _ := strings.Cut(strings.TrimSpace(url), "#token=")
	conn, response, err := websocket.DefaultDialer.Dial(strings.Replace(origin, "http", "ws", 1)+"_ws", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	defer conn.Close()
	_ = conn.WriteJSON(map[string]any{"type": "hello", "token": token})
	for first := saved; ; saved++ {
		send := contract.Send{ID: fmt.Sprint("click-", saved), Round: view.Round, Clicks: []contract.Click{{ActionID: "tick", Subject: view.Offer.Subject}}}
		_ = conn.WriteJSON(map[string]any{"type": "answer", "send": send})
		var reply struct {
			Type  string
			Error any
		}
		for reply.Type != "ack" {
			if conn.ReadJSON(&reply) != nil {
				return saved
			}
		}
		if reply.Error != nil {
			t.Fatal(reply.Error)
		}
		if saved == first {
			time.AfterFunc(life, func() { _ = server.Process.Kill() })
		}
	}
}
