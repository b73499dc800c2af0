package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"owg/contract/state"
)

// Compare returns the change from one text to another, with all of their lines as context.
func Compare(path, before, after string) File {
	old, next := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	file := File{Path: path, Status: Modified}
	var text strings.Builder
	write := func(sign byte, lines []string) {
		for _, line := range lines {
			text.WriteByte(sign)
			text.WriteString(line)
			if !strings.HasSuffix(line, "\n") {
				text.WriteString("\n\\ No newline at end of file\n")
			}
		}
	}
	done := 0
	for _, change := range lcs.DiffLines(old, next) {
		write(' ', old[done:change.Start])
		write('-', old[change.Start:change.End])
		write('+', next[change.ReplStart:change.ReplEnd])
		done = change.End
		file.Added, file.Removed = file.Added+change.ReplEnd-change.ReplStart, file.Removed+change.End-change.Start
	}
	write(' ', old[done:])
	if text.Len() > 0 {
		file.Hunks = []Hunk{{OldStart: 1, NewStart: 1, Text: text.String()}}
	}
	if before != after {
		file.source = fmt.Sprintf("%s%s %s\n--- %[2]s\n+++ %[3]s\n@@ -%d,%d +%d,%d @@\n%s", FileMark, quote("a/"+path), quote("b/"+path),
			min(1, len(old)), len(old), min(1, len(next)), len(next), text.String())
	}
	file.Digest = state.Digest([]byte(text.String()))
	return file
}

// Whole returns an entry that shows a file as it is.
func Whole(path, text string) File {
	return File{Path: path, Status: Shown, Text: text, Digest: state.Digest([]byte(text))}
}

// Find returns the line at which a quote now starts: of several, the one
// nearest to where it was. The page follows drafts by the same rule.
func Find(lines map[int]string, quote string, was int) (start int, found bool) {
	quoted := strings.Split(quote, "\n")
	distance := func(line int) int { return max(line-was, was-line) }
	for candidate := range lines {
		isNearer := !found || distance(candidate) < distance(start) || distance(candidate) == distance(start) && candidate < start
		if isNearer && holds(lines, quoted, candidate) {
			start, found = candidate, true
		}
	}
	return start, found
}

func holds(lines map[int]string, quoted []string, start int) bool {
	for i, want := range quoted {
		if line, known := lines[start+i]; !known || strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r") != want {
			return false
		}
	}
	return true
}

// Note returns a part of a patch that Parse gives back as raw text about a file.
func Note(path, text string) string {
	return fmt.Sprintf("%s%s %s\n%s\n", FileMark, quote("a/"+path), quote("b/"+path), text)
}
