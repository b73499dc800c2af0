package state

import (
	"fmt"
	"strings"

	"github.com/hbollon/go-edlib"
)

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func fold(word string) string { return separators.Replace(strings.ToLower(word)) }

// nearMiss returns the known word that word was surely meant to be, or "". It is
// strict, because a near miss is an error where any other word is allowed.
func nearMiss(word string, known []string, aliases object) string {
	if meant := asString(aliases[word]); meant != "" {
		return meant
	}
	return closest(word, known, func(length int) int {
		switch {
		case length < 4:
			return 0
		case length < 10:
			return 1
		}
		return 2
	})
}

// Suggest words the fix for a name that must be one of known.
func Suggest(name string, known []string) string {
	if len(known) == 0 {
		return "the page has none"
	}
	return choose(name, known, nil)
}

// choose words the fix for a value that must be one of known.
func choose(word string, known []string, aliases object) string {
	meant := asString(aliases[strings.ToLower(word)])
	if meant == "" {
		meant = closest(word, known, func(length int) int { return min(2, length/3) })
	}
	if meant != "" {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	const listed = 30
	if len(known) > listed {
		known = append(known[:listed:listed], "…")
	}
	return "use one of " + strings.Join(known, ", ")
}

func closest(word string, known []string, allowedEdits func(length int) int) string {
	const longestWord = 100
	word = fold(word)
	best, fewest := "", longestWord
	for _, candidate := range known {
		folded := fold(candidate)
		if len(word) > longestWord || len(folded) > longestWord {
			continue
		}
		edits := edlib.OSADamerauLevenshteinDistance(word, folded)
		if edits <= allowedEdits(len(folded)) && edits < fewest {
			best, fewest = candidate, edits
		}
	}
	return best
}
