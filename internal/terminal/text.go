// Package terminal draws sessions as plain text.
package terminal

import (
	"strconv"
	"strings"
	"unicode"
)

// Safe spells out the characters that could move the cursor, retitle the window
// or reorder a line, so that an agent's text stays text.
func Safe(text string) string {
	var safe strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// Quote makes a word safe to paste into a POSIX shell.
func Quote(word string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:@%+=,", r)
	}
	if word != "" && !strings.ContainsFunc(word, special) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Count writes a number with its noun, as "1 tab" or "2 tabs".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// oneLine keeps a name from posing as several rows of a list.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
