package state

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"owg/internal/jsonx"
)

// Upload is a file that the person attached, as it stands in an answer.
type Upload struct {
	Name   string `json:"name"`
	Type   string `json:"type"`
	Size   int64  `json:"size"`
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// readUploads takes only what the session has found on disk, never a page's word.
func readUploads(field *Field, entered any) (any, *Fault) {
	uploads, _ := entered.([]Upload)
	values := []any{}
	var fault *Fault
	for _, upload := range uploads {
		values = append(values, upload)
		if accept := asString(field.spec["accept"]); accept != "" && !slices.ContainsFunc(strings.Split(accept, ","), upload.is) {
			fault = broke("accept", accept)
		}
		if largest, isSet := field.spec["maxSize"].(json.Number); isSet && exact(count(int(upload.Size))).Cmp(exact(largest)) > 0 {
			fault = broke("maxSize", jsonx.String(largest))
		}
	}
	switch {
	case field.spec["multiple"] == true:
		return values, fault
	case len(values) == 0:
		return nil, nil
	case len(values) > 1:
		return nil, broke("oneFile", "")
	}
	return values[0], fault
}

// is matches one entry of an accept list: ".pdf", "image/png" or "image/*".
func (u Upload) is(kind string) bool {
	kind = strings.ToLower(strings.TrimSpace(kind))
	matched, _ := path.Match(kind, u.Type)
	return matched || strings.HasPrefix(kind, ".") && strings.HasSuffix(strings.ToLower(u.Name), kind)
}
