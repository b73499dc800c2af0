package server

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"owg/contract"
)

const (
	helloPatience = 5 * time.Second
	helloLimit    = 4 << 10
	// messageLimit is small because pages send large answers over HTTP.
	messageLimit  = 1 << 20
	writePatience = 30 * time.Second
	pingInterval  = 30 * time.Second
	// closeUnauthorized tells a page that trying again will not help.
	closeUnauthorized = 4401
)

// request is a message from a page: hello first, then any of view and answer.
type request struct {
	Type    string `json:"type"`
	Session string `json:"session"`
	Token   string `json:"token"`
	// SDK marks a custom app's page, which shows one session and gets its actions.
	SDK  bool          `json:"sdk"`
	Send contract.Send `json:"send"`
}

// client is one page's socket. It has no queue of views: its writer wakes and
// sends whatever is the latest, so a slow page costs no memory.
type client struct {
	server *server
	conn   *websocket.Conn
	custom bool
	feed   atomic.Pointer[feed]
	// switched is set when the page has dropped its view and needs a whole one.
	switched atomic.Bool
	wake     chan struct{}
	acks     chan json.RawMessage

	// The writer alone uses these.
	sentFeed                   *feed
	sentGreeting, sentProgress json.RawMessage
	sentRevision               string
	sentList                   int
}

// The guard has already checked the origin.
var upgrader = websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}

func (s *server) serveSocket(w http.ResponseWriter, r *http.Request) {
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	c := &client{server: s, conn: conn, wake: make(chan struct{}, 1), acks: make(chan json.RawMessage, 16), sentList: -1}
	if !s.hub.spawn(c.serve) {
		_ = conn.Close()
	}
}

func (c *client) serve() {
	ctx, disconnect := context.WithCancel(c.server.ctx)
	defer disconnect()
	context.AfterFunc(ctx, func() { _ = c.conn.Close() })
	if !c.greet() {
		return
	}
	defer func() { c.feed.Load().viewers.Add(-1) }()
	c.server.hub.join(c)
	defer c.server.hub.leave(c)
	c.server.hub.spawn(func() {
		defer disconnect()
		c.write(ctx)
	})
	c.read(ctx)
}

func (c *client) greet() bool {
	c.conn.SetReadLimit(helloLimit)
	_ = c.conn.SetReadDeadline(time.Now().Add(helloPatience))
	var hello request
	if c.conn.ReadJSON(&hello) != nil {
		return false
	}
	if hello.Type != "hello" || !c.server.isToken(hello.Token) {
		_ = c.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(closeUnauthorized, ""), time.Now().Add(time.Second))
		return false
	}
	c.custom = hello.SDK
	c.conn.SetReadLimit(messageLimit)
	return c.view(hello.Session) == nil
}

func (c *client) view(key string) error {
	feed, err := c.server.hub.feed(key)
	if err != nil {
		return err
	}
	feed.viewers.Add(1)
	feed.refresh(true)
	if previous := c.feed.Swap(feed); previous != nil {
		previous.viewers.Add(-1)
	}
	signal(c.server.hub.watchesChanged)
	c.switched.Store(true)
	signal(c.wake)
	return nil
}

func (c *client) read(ctx context.Context) {
	alive := func(string) error { return c.conn.SetReadDeadline(time.Now().Add(3 * pingInterval)) }
	c.conn.SetPongHandler(alive)
	for alive("") == nil {
		var message request
		if c.conn.ReadJSON(&message) != nil {
			return
		}
		if message.Type == "view" && c.view(message.Session) == nil {
			continue
		}
		if message.Type != "answer" {
			return
		}
		feed, err := c.server.hub.feed(message.Session)
		if err == nil {
			err = feed.answer(message.Send)
		}
		select {
		case c.acks <- ackMessage(message.Send.ID, err):
		case <-ctx.Done():
		}
	}
}

func (c *client) write(ctx context.Context) {
	ping := time.NewTicker(pingInterval)
	defer ping.Stop()
	for err := error(nil); err == nil; {
		select {
		case <-ctx.Done():
			return
		case <-c.wake:
			err = c.catchUp()
		case ack := <-c.acks:
			if err = c.catchUp(); err == nil {
				err = c.send(ack)
			}
		case <-ping.C:
			err = c.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writePatience))
		}
	}
}

// catchUp sends whatever the page does not have yet.
func (c *client) catchUp() error {
	var messages []json.RawMessage
	if greeting := c.server.greeting(); !bytes.Equal(greeting, c.sentGreeting) {
		c.sentGreeting, messages = greeting, append(messages, greeting)
	}
	switched, feed := c.switched.Swap(false), c.feed.Load()
	if switched || feed != c.sentFeed {
		c.sentFeed, c.sentRevision, c.sentProgress = feed, "", nil
	}
	latest := feed.latest.Load()
	hasNewQuestion := latest.Offer != nil && latest.Revision != c.sentRevision
	if latest.whole && (hasNewQuestion || !bytes.Equal(latest.progress(), c.sentProgress)) {
		messages = append(messages, latest.message(c.sentRevision, c.custom))
		if c.sentProgress = latest.progress(); hasNewQuestion {
			c.sentRevision = latest.Revision
		}
	}
	if list, version := c.server.hub.list(); !c.custom && version != c.sentList {
		c.sentList, messages = version, append(messages, list)
	}
	for _, message := range messages {
		if err := c.send(message); err != nil {
			return err
		}
	}
	return nil
}

func (c *client) send(message []byte) error {
	_ = c.conn.SetWriteDeadline(time.Now().Add(writePatience))
	return c.conn.WriteMessage(websocket.TextMessage, message)
}
