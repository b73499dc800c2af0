package server

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"owg/contract"
	"owg/internal/jsonx"
)

// hub knows the sessions and the pages, and wakes the pages that a change concerns.
type hub struct {
	server *server
	ctx    context.Context
	// pagesChanged and watchesChanged each hold at most one signal.
	pagesChanged   chan struct{}
	watchesChanged chan struct{}

	mu      sync.Mutex
	closed  bool
	feeds   map[string]*feed
	open    map[string]contract.Summary
	clients map[*client]bool
	// pollers are the pages with no socket, by the id that each gives itself.
	pollers     map[string]poller
	listVersion int
	listJSON    json.RawMessage
	lastLeft    time.Time
}

type poller struct {
	seen   time.Time
	custom bool
}

// fileClockTick is how far a file's time may lag behind the clock.
const fileClockTick = 10 * time.Millisecond

// pollerLife is how long a page counts as open after its last poll.
const pollerLife = 3 * time.Second

func newHub(s *server) *hub {
	return &hub{
		server: s, ctx: s.ctx, pagesChanged: make(chan struct{}, 1), watchesChanged: make(chan struct{}, 1),
		feeds: map[string]*feed{}, open: map[string]contract.Summary{}, clients: map[*client]bool{}, pollers: map[string]poller{},
	}
}

func signal(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

// spawn runs work that the server waits for when it stops, unless it is stopping.
func (h *hub) spawn(work func()) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.closed {
		h.server.work.Go(work)
	}
	return !h.closed
}

func (h *hub) close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
}

func (h *hub) feed(key string) (*feed, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.feeds[key] == nil {
		session, err := h.server.config.Folder.Session(key)
		if err != nil {
			return nil, badRequest(err)
		}
		h.feeds[key] = &feed{hub: h, key: key, session: session}
	}
	return h.feeds[key], nil
}

func (h *hub) poke(key string) {
	if feed, err := h.feed(key); err == nil {
		feed.poke()
	}
}

func (h *hub) allFeeds() []*feed {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.feeds))
}

func (h *hub) changed(f *feed, previous, next *snapshot) {
	h.mu.Lock()
	listed, wasOpen := h.open[f.key]
	isOpen := next.Written && !next.Finished
	listChanged := isOpen != wasOpen || isOpen && !reflect.DeepEqual(listed, next.Summary)
	if delete(h.open, f.key); isOpen {
		h.open[f.key] = next.Summary
	}
	if listChanged {
		h.listVersion++
		h.listJSON = nil
	}
	for client := range h.clients {
		if listChanged || client.feed.Load() == f {
			signal(client.wake)
		}
	}
	h.mu.Unlock()

	if previous == nil && len(next.Files) > 0 || previous != nil && (previous.Finished != next.Finished || !slices.Equal(previous.Files, next.Files)) {
		signal(h.watchesChanged)
	}
	// Commands open the tab for one-shot questions, and for those older than the server.
	isNew := previous == nil || previous.Round != next.Round || previous.Asks != next.Asks
	if isNew && next.AskedAt.After(h.server.tabs.started.Add(-fileClockTick)) && next.NeedsAnswer && !next.OneShot {
		h.spawn(func() { h.server.tabs.openFor(f.key) })
	}
}

// list returns the message that lists the open sessions, and its version.
func (h *hub) list() (json.RawMessage, int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.listJSON == nil {
		sessions := slices.AppendSeq([]contract.Summary{}, maps.Values(h.open))
		slices.SortFunc(sessions, func(a, b contract.Summary) int {
			return cmp.Or(a.AskedAt.Compare(b.AskedAt), cmp.Compare(a.Session, b.Session))
		})
		h.listJSON = jsonx.Encode(map[string]any{"type": "sessions", "sessions": sessions})
	}
	return h.listJSON, h.listVersion
}

// busy reports whether anyone has a use for the server.
func (h *hub) busy() bool {
	if h.pages() > 0 {
		return true
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, summary := range h.open {
		if summary.NeedsAnswer || summary.Waiting {
			return true
		}
	}
	return false
}

func (h *hub) join(c *client) {
	h.mu.Lock()
	h.clients[c] = true
	h.mu.Unlock()
	h.server.tabs.endLaunch()
	signal(h.pagesChanged)
}

func (h *hub) leave(c *client) {
	h.mu.Lock()
	delete(h.clients, c)
	h.lastLeft = time.Now()
	h.mu.Unlock()
	signal(h.pagesChanged)
}

func (h *hub) polled(page string, custom bool) {
	h.mu.Lock()
	_, known := h.pollers[page]
	h.pollers[page] = poller{time.Now(), custom}
	h.mu.Unlock()
	if !known {
		h.server.tabs.endLaunch()
		signal(h.pagesChanged)
	}
}

func (h *hub) pages() int {
	builtIn, custom := h.pagesByKind()
	return builtIn + custom
}

func (h *hub) pagesByKind() (builtIn, custom int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	count := func(isCustom bool) {
		if isCustom {
			custom++
		} else {
			builtIn++
		}
	}
	for client := range h.clients {
		count(client.custom)
	}
	for page, poller := range h.pollers {
		if time.Since(poller.seen) < pollerLife {
			count(poller.custom)
		} else {
			delete(h.pollers, page)
			signal(h.pagesChanged)
		}
	}
	return builtIn, custom
}

func (h *hub) lastPageLeft() time.Time {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.lastLeft
}

func (h *hub) wakeAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for client := range h.clients {
		signal(client.wake)
	}
}
