package contract

import "strconv"

// Comment is what the person wrote about a line, a range, a file or the whole.
type Comment struct {
	ID string `json:"id"`
	// Path is empty for a comment on the whole.
	Path string `json:"path"`
	// Side is "old" or "new", and is empty when the comment has no lines.
	Side       string  `json:"side"`
	StartLine  *int    `json:"start_line"`
	EndLine    *int    `json:"end_line"`
	Quote      string  `json:"quote"`
	Body       string  `json:"body"`
	Suggestion *string `json:"suggestion"`
	// Outdated is set when the quoted text has changed since; the lines are then where it was.
	Outdated bool `json:"outdated,omitempty"`
}

func (c Comment) size() int {
	size := len(c.ID) + len(c.Path) + len(c.Quote) + len(c.Body)
	if c.Suggestion != nil {
		size += len(*c.Suggestion)
	}
	return size
}

// comments returns the comments that go with a page's button.
func (in *intake) comments() ([]Comment, error) {
	comments := in.send.Comments
	for i := range comments {
		comment := &comments[i]
		if comment.ID == "" {
			comment.ID = in.send.ID + "-c" + strconv.Itoa(i+1)
		}
		if comment.Body == "" && comment.Suggestion == nil {
			return nil, refuse(RefusedRequest, "A comment needs a body or a suggestion.")
		}
	}
	return comments, nil
}
