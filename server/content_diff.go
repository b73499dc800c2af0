package server

import (
	"net/http"

	"owg/contract"
)

// diffContent serves a diff as its text.
func diffContent(_ *http.Request, _ *feed, shown contract.Shown) (any, error) {
	if shown.File == "" {
		return shown.Inline, nil
	}
	text, err := shown.Text()
	return map[string]string{"content": string(text)}, err
}
