package server

import (
	"net/http"

	"owg/contract"
	"owg/contract/state"
)

// getContent serves what is behind a section, and only as the page's offer has
// it: a person must never see one version of a file and approve another.
func getContent(w http.ResponseWriter, r *http.Request, feed *feed) (any, error) {
	query := r.URL.Query()
	pointer := query.Get("pointer")
	latest := feed.latest.Load()
	if latest == nil || !latest.whole {
		latest = feed.refresh(true)
	}
	if latest.Offer == nil || latest.Offer.Contents[pointer].Digest != query.Get("digest") {
		return nil, failure(http.StatusConflict, contract.RefusedChanged, "This content has changed.")
	}
	shown, err := feed.session.Shown(latest.Offer, pointer)
	if err != nil {
		return nil, err
	}
	var content []byte
	switch shown.Kind {
	case "diff", state.KindChanges:
		return diffContent(r, feed, shown)
	case "log":
		return feed.logs.read(shown, query)
	case "table":
		return shown.Table()
	case "image":
		content, err = shown.Bytes()
	default:
		content, err = shown.Text()
	}
	if err != nil {
		return nil, err
	}
	// The page decides what it is. A browser that is sent here must not.
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(content)
	return nil, nil
}
