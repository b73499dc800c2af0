package server

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"owg/contract"
	"owg/internal/disk"
)

const (
	// pollInterval is the backstop for mounts that send no events, and for an
	// agent that dies, which makes none.
	pollInterval = time.Second
	// finishedPerPoll bounds what old sessions cost an idle server.
	finishedPerPoll = 20
	deletionTime    = 150 * time.Millisecond
)

// watcher turns file events into refreshes. One goroutine owns it.
type watcher struct {
	*server
	// events is nil where the system has no watch to spare.
	events   *fsnotify.Watcher
	data     string
	sessions string
	watched  map[string]bool
	// shown maps a file to the sessions whose pages show it.
	shown map[string][]*feed

	sessionsStamp disk.Stamp
	idleSince     time.Time
	// unpolled holds the finished sessions that have yet to have their turn.
	unpolled []*feed
}

func (s *server) watch() {
	data := s.config.Folder.Path()
	w := &watcher{server: s, data: data, sessions: filepath.Join(data, contract.SessionsDir), watched: map[string]bool{}, idleSince: time.Now()}
	var events <-chan fsnotify.Event
	var failures <-chan error
	if notifier, err := fsnotify.NewWatcher(); err != nil {
		s.log.Warn("no file events; polling alone", "error", err)
	} else {
		defer notifier.Close()
		if !s.config.pollOnly {
			w.events, events, failures = notifier, notifier.Events, notifier.Errors
		}
	}
	w.add(data)
	s.hub.poke("")
	w.poll()
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-s.ctx.Done():
			return
		case event := <-events:
			w.handle(event)
		case err := <-failures:
			s.log.Warn("file events were lost", "error", err)
			w.poll()
		case <-s.hub.watchesChanged:
			w.adjustWatches()
		case <-ticker.C:
			w.poll()
		}
	}
}

func (w *watcher) add(dir string) (added bool) {
	if w.events == nil || w.watched[dir] || w.events.Add(dir) != nil {
		return false
	}
	w.watched[dir] = true
	return true
}

func (w *watcher) remove(dir string) {
	if w.watched[dir] {
		delete(w.watched, dir)
		_ = w.events.Remove(dir)
	}
}

func (w *watcher) handle(event fsnotify.Event) {
	dir, name := filepath.Dir(event.Name), filepath.Base(event.Name)
	if event.Has(fsnotify.Remove | fsnotify.Rename) {
		w.remove(event.Name)
	}
	for _, feed := range w.shown[event.Name] {
		feed.pokeSoon()
	}
	switch {
	case event.Name == w.data || dir == w.data && (name == stopFile || name == serverLock):
		w.checkLease()
	case event.Name == w.sessions:
		w.discover()
	case dir == w.data && name == contract.ManifestFile:
		w.reloadManifest()
	case dir == w.data && contract.Watches(name):
		w.poke("", event)
	case dir == w.sessions:
		w.follow(name)
	case filepath.Dir(dir) == w.sessions && contract.Watches(name):
		w.poke(filepath.Base(dir), event)
	case w.app.serves(event.Name):
		w.app.reloadSoon(w.hub)
	}
}

// poke holds back after a removal. If the whole folder is being deleted,
// settling would put files back into it, and call the answers collected.
func (w *watcher) poke(key string, event fsnotify.Event) {
	if event.Has(fsnotify.Remove) {
		time.AfterFunc(deletionTime, func() { w.hub.poke(key) })
	} else {
		w.hub.poke(key)
	}
}

func (w *watcher) checkLease() {
	if reason := w.lease.lost(); reason != "" {
		w.stop(errors.New(reason))
	}
}

// follow watches a session before reading it, so that no change falls between.
func (w *watcher) follow(name string) {
	if feed, err := w.hub.feed(name); err == nil {
		w.add(feed.session.Path())
		feed.poke()
		signal(w.hub.watchesChanged)
	}
}

// discover finds the sessions that no event has announced.
func (w *watcher) discover() {
	stamp := disk.StampOf(os.Lstat(w.sessions))
	if added := stamp.Exists() && w.add(w.sessions); !added && stamp == w.sessionsStamp {
		return
	}
	w.sessionsStamp = stamp
	names, err := w.config.Folder.SessionNames()
	if err != nil {
		w.log.Warn("cannot list the sessions", "error", err)
	}
	var unread []*feed
	for _, name := range names {
		if feed, err := w.hub.feed(name); err == nil && feed.latest.Load() == nil {
			unread = append(unread, feed)
		}
	}
	// One at a time, so that years of old sessions do not crowd out a live one.
	w.hub.spawn(func() {
		for _, feed := range newestFirst(unread) {
			if w.ctx.Err() == nil && feed.latest.Load() == nil && !feed.refresh(false).Finished {
				signal(w.hub.watchesChanged)
			}
		}
	})
}

// adjustWatches leaves watches on the sessions that are open or on a page, and
// on the files that pages show.
func (w *watcher) adjustWatches() {
	wanted := map[string]bool{w.data: true, w.sessions: true}
	w.shown = map[string][]*feed{}
	for _, feed := range w.hub.allFeeds() {
		latest := feed.latest.Load()
		if latest == nil {
			wanted[feed.session.Path()] = true
			continue
		}
		var dirs []string
		if !latest.Finished || feed.viewers.Load() > 0 {
			dirs = append(dirs, feed.session.Path())
		}
		for _, file := range latest.Files {
			w.shown[file], dirs = append(w.shown[file], feed), append(dirs, filepath.Dir(file))
		}
		added := false
		for _, dir := range dirs {
			wanted[dir], added = true, w.add(dir) || added
		}
		if added && feed.stale() {
			feed.poke()
		}
	}
	for _, dir := range w.app.folders() {
		wanted[dir] = true
		w.add(dir)
	}
	for dir := range w.watched {
		if !wanted[dir] {
			w.remove(dir)
		}
	}
}

func (w *watcher) poll() {
	w.checkLease()
	w.reloadManifest()
	w.discover()
	var finished []*feed
	for _, feed := range w.hub.allFeeds() {
		switch latest := feed.latest.Load(); {
		case latest == nil:
		case latest.Finished && feed.key != "" && feed.viewers.Load() == 0:
			finished = append(finished, feed)
		case feed.stale() || latest.unreadable || latest.Waiting && !feed.session.Awaited():
			feed.poke()
		}
	}
	w.pollFinished(finished)
	if w.app.edited() {
		w.app.reloadSoon(w.hub)
	}
	if w.hub.busy() {
		w.idleSince = time.Now()
	} else if !w.persistent.Load() && time.Since(w.idleSince) > w.config.IdleExit {
		w.stop(errors.New("no page and no open question"))
	}
}

func (w *watcher) pollFinished(finished []*feed) {
	if len(w.unpolled) == 0 {
		w.unpolled = finished
	}
	turn := min(len(w.unpolled), finishedPerPoll)
	for _, feed := range w.unpolled[:turn] {
		if feed.stale() {
			feed.poke()
		}
	}
	w.unpolled = w.unpolled[turn:]
}

func newestFirst(feeds []*feed) []*feed {
	modified := make(map[*feed]int64, len(feeds))
	for _, feed := range feeds {
		modified[feed] = disk.StampOf(os.Lstat(feed.session.Path())).Modified
	}
	slices.SortFunc(feeds, func(a, b *feed) int { return cmp.Compare(modified[b], modified[a]) })
	return feeds
}
