package contract

import (
	"errors"
	"fmt"
	"time"

	"owg/contract/state"
	"owg/internal/disk"
	"owg/internal/jsonx"
)

// settle notices what other programs did to the files, and applies the rules.
// The order matters: an agent deletes actions.json and then writes a question,
// and a test script writes a question and then its answer.
func (t *transaction) settle() error {
	scripted, err := t.settleActions()
	if err != nil {
		return err
	}
	if err := t.settleState(); err != nil {
		return err
	}
	// A write is about to look at its own files, and may not have a state to go on.
	if t.need != overwriting {
		t.settleFollowed()
	}
	t.takeScripted(scripted)
	return nil
}

func (t *transaction) settleState() error {
	app, err := t.session.App()
	if err != nil {
		return err
	}
	file, err := disk.Read(t.root, StateFile, state.MaxSize)
	tooLarge := errors.Is(err, disk.ErrTooLarge)
	if err != nil && !tooLarge {
		return t.waitOut(err)
	}
	if !file.Stamp.Exists() {
		file.Content = []byte(state.Initial)
	}
	t.stateFile = file
	digest := state.Digest(file.Content)
	written := !file.Stamp.Same(t.StateStamp) || file.Stamp.Exists() && digest != t.StateDigest
	if !written && app == t.Question.App {
		return nil
	}
	document, fault := t.session.parse(file.Content, digest, app, state.Parse)
	if tooLarge {
		fault = state.ErrTooLarge
	} else if fault == nil {
		fault = t.session.folder.checkSources(document, false)
	}
	if t.patience.expectsMore(file.Stamp, fault) {
		return t.waitOut(disk.ErrChanging)
	}
	t.StateStamp, t.StateDigest = file.Stamp, digest
	if fault != nil {
		t.Followed = nil
		t.adopt(question{App: app, Fault: fault.Error()}, nil, written)
		return nil
	}
	t.adoptDocument(document, written)
	return nil
}

// errUnsettled makes transact let go of the lock and try again.
var errUnsettled = errors.New("a file is half-written")

func (t *transaction) waitOut(err error) error {
	switch {
	case !errors.Is(err, disk.ErrChanging):
		return err
	case t.need == overwriting:
		return nil
	}
	return errUnsettled
}

// patience decides when a file that is not JSON has stopped being half-written.
type patience struct{ firstSeen map[disk.Stamp]time.Time }

// Text that merely ends early is how a slow writer looks, so it gets longer.
const (
	truncatedGrace = 3 * time.Second
	malformedGrace = 300 * time.Millisecond
)

func (p *patience) expectsMore(stamp disk.Stamp, fault error) bool {
	syntax, ok := errors.AsType[*jsonx.SyntaxError](fault)
	if !ok {
		return false
	}
	grace := malformedGrace
	if syntax.Truncated {
		grace = truncatedGrace
	}
	// The file's own time may come from another machine's clock.
	if p.firstSeen[stamp].IsZero() {
		if p.firstSeen == nil {
			p.firstSeen = map[disk.Stamp]time.Time{}
		}
		p.firstSeen[stamp] = time.Now()
	}
	return time.Since(time.Unix(0, stamp.Modified)) < grace && time.Since(p.firstSeen[stamp]) < grace
}

// parse remembers the latest document, which a server needs for every click.
func (s *Session) parse(content []byte, digest, app string, parse func([]byte, string) (*state.Document, error)) (*state.Document, error) {
	if known := s.parsed.Load(); known != nil && known.digest == digest && known.document.App == app {
		return known.document, nil
	}
	document, err := parse(content, app)
	if err == nil {
		s.parsed.Store(&parsedState{digest, document})
	}
	return document, err
}

// Forget frees the remembered document of a session that nobody is looking at.
func (s *Session) Forget() { s.parsed.Store(nil) }

// InvalidStateError means that state.json holds a fault.
type InvalidStateError struct{ Path, Fault string }

func (e *InvalidStateError) Error() string { return fmt.Sprintf("%s is invalid:\n%s", e.Path, e.Fault) }

func (t *transaction) invalid() error {
	if t.Question.Fault == "" {
		return nil
	}
	return &InvalidStateError{t.session.file(StateFile), t.Question.Fault}
}

// offer returns what the settled state offers. Only those who need it pay to parse.
func (t *transaction) offer() (*state.Offer, error) {
	if err := t.invalid(); err != nil {
		return nil, err
	}
	document, err := t.session.parse(t.stateFile.Content, t.StateDigest, t.Question.App, state.Reparse)
	if err != nil {
		return nil, &InvalidStateError{t.session.file(StateFile), err.Error()}
	}
	return document.Offer(t.contents()), nil
}
