// Package server puts a project's sessions on a page, live.
//
// It guarantees that:
//   - it decides nothing: every read and every answer goes through contract;
//   - without the token a client learns nothing about any state, and a foreign
//     Host or Origin gets nothing at all;
//   - a page is told "saved" only after the answer is on disk;
//   - a page always ends up with the latest view, and a slow one delays no other;
//   - a project has one server, which ends if its folder is deleted.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"owg/contract"
	"owg/contract/state"
)

// Loopback is where a server listens unless it is told otherwise.
const Loopback = "127.0.0.1"

// Config is how to run a project's server.
type Config struct {
	Folder *contract.Folder
	// App is the top-level session's, as in contract.Manifest. "" keeps the last one.
	App  string
	Host string
	// Port 0 means the last one used if it is free, and otherwise any.
	Port int
	// IdleExit, if set, ends the server after this long with no page and no open question.
	IdleExit time.Duration
	// OpenTabs lets a new question open a tab when no page is connected.
	OpenTabs bool
	// Browse opens a URL in the person's browser.
	Browse func(url string) error
	// Ready is called once the project has a server: this one, or one that was
	// already running, in which case Run then returns.
	Ready func(running Running, isThisOne bool)

	// pollOnly stands in for a mount that sends no file events.
	pollOnly bool
}

type server struct {
	config Config
	ctx    context.Context
	stop   context.CancelCauseFunc
	log    *slog.Logger
	lease  *lease
	token  string

	manifest atomic.Pointer[contract.Manifest]
	hub      *hub
	tabs     *tabs
	app      *customApp
	// persistent is set when idleness must not end the server.
	persistent atomic.Bool
	work       sync.WaitGroup
}

// Run serves the project until ctx ends or the server is stopped.
func Run(ctx context.Context, config Config) error {
	config.Host = cmp.Or(config.Host, Loopback)
	lease, other, err := acquire(ctx, config.Folder)
	if err != nil {
		return err
	}
	if other != nil {
		config.Ready(*other, false)
		return nil
	}
	defer lease.release()

	s := &server{config: config, lease: lease, log: lease.log}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	defer s.stop(nil)
	listener, err := s.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	if err := lease.publish(0); err != nil {
		return err
	}
	s.persistent.Store(config.IdleExit == 0)
	s.hub, s.tabs, s.app = newHub(s), newTabs(s), &customApp{}
	s.work.Go(s.watch)
	s.work.Go(s.reportPages)
	lease.started()
	config.Ready(Running{Manifest: *s.manifest.Load(), presence: lease.presence(0), folder: config.Folder}, true)
	return s.serve(listener)
}

func (s *server) listen() (listener net.Listener, err error) {
	listen := func(port int) (net.Listener, error) {
		return net.Listen("tcp", net.JoinHostPort(s.config.Host, strconv.Itoa(port)))
	}
	manifest, err := s.config.Folder.EditManifest(s.ctx, func(manifest *contract.Manifest) (err error) {
		listener, err = listen(cmp.Or(s.config.Port, manifest.Port))
		if err != nil && s.config.Port != 0 {
			return fmt.Errorf("cannot use port %d: %w; choose another, or leave out --port to take a free one", s.config.Port, errors.Unwrap(err))
		}
		if err != nil {
			if listener, err = listen(0); err != nil {
				return fmt.Errorf("cannot listen on %s: %w", s.config.Host, errors.Unwrap(err))
			}
		}
		manifest.App = cmp.Or(s.config.App, manifest.App, state.AppDynamic)
		manifest.Host, manifest.Port = s.config.Host, listener.Addr().(*net.TCPAddr).Port
		return nil
	})
	if err != nil && listener != nil {
		_ = listener.Close()
	}
	s.token = manifest.Token
	s.manifest.Store(&manifest)
	return listener, err
}

func (s *server) serve(listener net.Listener) error {
	web := &http.Server{
		Handler:           s.guard(s.routes()),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		BaseContext:       func(net.Listener) context.Context { return s.ctx },
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	s.log.Info("listening", "address", listener.Addr())
	failed := make(chan error, 1)
	go func() {
		err := web.Serve(listener)
		s.stop(err)
		failed <- err
	}()
	<-s.ctx.Done()
	s.log.Info("stopping", "reason", context.Cause(s.ctx))
	// A reply that is cut off is harmless: the page sends it again under the same id.
	_ = web.Close()
	s.hub.close()
	s.work.Wait()
	if err := <-failed; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// reloadManifest follows a change of app. The address and token stay as they were.
func (s *server) reloadManifest() {
	onDisk, err := s.config.Folder.Manifest()
	manifest := *s.manifest.Load()
	if err != nil || onDisk.App == manifest.App {
		return
	}
	manifest.App = onDisk.App
	s.manifest.Store(&manifest)
	s.hub.poke("")
	s.hub.wakeAll()
}

// reportPages keeps the count of pages on disk, for commands that have no socket.
func (s *server) reportPages() {
	for reported := 0; ; {
		select {
		case <-s.ctx.Done():
			return
		case <-s.hub.pagesChanged:
		}
		if pages := s.hub.pages(); pages != reported && s.ctx.Err() == nil {
			if err := s.lease.publish(pages); err != nil {
				s.log.Warn("cannot record the pages", "error", err)
			}
			reported = pages
		}
	}
}
