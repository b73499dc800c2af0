package server

import (
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// strictPolicy is for the built-in apps: nothing inline, nothing from the network.
const strictPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
	"connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// framePolicy is for a page that draws what cannot be trusted. It has an origin
// of its own and no network, and neither has any frame inside it.
const framePolicy = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; " +
	"img-src data:; font-src data:; media-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"

// customPolicy leaves a custom app free, but no other site may frame its buttons.
const customPolicy = "frame-ancestors 'self'"

// guard holds the defences that every request passes, the socket's included.
func (s *server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", strictPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		switch {
		case !s.ownHost(r.Host):
			writeError(w, failure(http.StatusForbidden, "host", "This server does not answer to that host name."))
		case !sameOrigin(r):
			writeError(w, failure(http.StatusForbidden, "origin", "This server does not answer other sites."))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// ownHost stops DNS rebinding. Any port will do, since a tunnel changes it.
func (s *server) ownHost(hostPort string) bool {
	host := strings.ToLower((&url.URL{Host: hostPort}).Hostname())
	if ip := net.ParseIP(host); ip != nil {
		return ip.IsLoopback() || s.config.Host != Loopback
	}
	return host == "localhost" || host == strings.ToLower(s.config.Host)
}

func sameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, "http://"+r.Host) || strings.EqualFold(origin, "https://"+r.Host)
}

var errUnauthorized = failure(http.StatusUnauthorized, "unauthorized", "This needs the server's token. Run owg open for a new link.")

func (s *server) isToken(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) == 1
}

func (s *server) withToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); !s.isToken(token) {
			writeError(w, errUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
