package server

import (
	"sync"
	"sync/atomic"
	"time"

	"owg/contract"
)

// feed follows one session and keeps its latest snapshot.
type feed struct {
	hub     *hub
	key     string
	session *contract.Session

	// refreshing keeps snapshots in the order in which they were read.
	refreshing sync.Mutex
	latest     atomic.Pointer[snapshot]
	viewers    atomic.Int32
	// queued is set from a poke until its refresh begins, so a burst costs one.
	queued atomic.Bool
	// delayed is set while a poke for a shown file is on its way.
	delayed atomic.Bool
	logs    logIndexes
}

// poke refreshes the feed soon. A half-written file holds up this feed alone.
func (f *feed) poke() {
	if !f.queued.Swap(true) && !f.hub.spawn(func() { f.refresh(false) }) {
		f.queued.Store(false)
	}
}

// shownFileDelay gathers the writes of a busy log, and the halves of one save.
const shownFileDelay = 15 * time.Millisecond

func (f *feed) pokeSoon() {
	if !f.delayed.Swap(true) {
		time.AfterFunc(shownFileDelay, func() {
			f.delayed.Store(false)
			f.poke()
		})
	}
}

// stale reports whether the files may differ from the snapshot.
func (f *feed) stale() bool {
	latest := f.latest.Load()
	return latest == nil || latest.stamps != f.session.Stamps()
}

// refresh reads the session. The state is parsed only if someone will see it.
func (f *feed) refresh(whole bool) *snapshot {
	f.refreshing.Lock()
	defer f.refreshing.Unlock()
	f.queued.Store(false)
	previous, next := f.latest.Load(), &snapshot{key: f.key, stamps: f.session.Stamps(), whole: whole || f.viewers.Load() > 0}
	var err error
	if next.whole {
		next.View, err = f.session.View(f.hub.ctx)
	} else {
		next.Summary, err = f.session.Summary(f.hub.ctx)
		f.session.Forget()
		f.logs.clear()
	}
	if f.hub.ctx.Err() != nil && previous != nil {
		return previous
	}
	if err != nil {
		next.View = contract.View{Summary: contract.Summary{Session: f.session.Name(), Written: true, Fault: err.Error()}}
		next.unreadable = true
	}
	next.prepare(previous)
	f.latest.Store(next)
	f.hub.changed(f, previous, next)
	return next
}

// answer stores a send. The snapshot shows it by the time that this returns, so
// a page never hears "saved" and then draws the question as open.
func (f *feed) answer(send contract.Send) error {
	err := f.session.Answer(f.hub.ctx, send)
	f.refresh(false)
	return err
}
