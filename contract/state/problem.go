package state

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"owg/internal/jsonx"
)

// Problem is one fault in a state: where it is, what is wrong, and the fix.
type Problem struct {
	Pointer string `json:"pointer"`
	Message string `json:"message"`
}

func (p Problem) String() string { return cmp.Or(p.Pointer, "/") + ": " + p.Message }

// Problems is every fault of one state, in the order of their pointers.
type Problems []Problem

const problemsShown = 50

func (all Problems) Error() string { return strings.Join(all.Lines(), "\n") }

// Lines gives a line to each problem, up to a screenful.
func (all Problems) Lines() []string {
	var lines []string
	for _, problem := range all[:min(len(all), problemsShown)] {
		lines = append(lines, problem.String())
	}
	if len(all) > problemsShown {
		lines = append(lines, fmt.Sprintf("and %d more", len(all)-problemsShown))
	}
	return lines
}

func (all *Problems) add(pointer, format string, args ...any) {
	*all = append(*all, Problem{pointer, fmt.Sprintf(format, args...)})
}

func (all Problems) sorted() Problems {
	slices.SortFunc(all, func(a, b Problem) int {
		return cmp.Or(comparePointers(a.Pointer, b.Pointer), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(all)
}

// comparePointers puts /fields/2 before /fields/10.
func comparePointers(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "/"), strings.Split(b, "/"), func(x, y string) int {
		if strings.Trim(x+y, "0123456789") == "" {
			return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		}
		return cmp.Compare(x, y)
	})
}

func childPointer(parent, key string) string {
	return string(jsontext.Pointer(parent).AppendToken(key))
}

// addSchemaFaults turns the leaves of the validator's error tree into problems.
func (all *Problems) addSchemaFaults(err error) {
	fault, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return
	}
	for _, cause := range fault.Causes {
		all.addSchemaFaults(cause)
	}
	if len(fault.Causes) == 0 {
		pointer := ""
		for _, token := range fault.InstanceLocation {
			pointer = childPointer(pointer, token)
		}
		all.add(pointer, "%s", describe(fault))
	}
}

func describe(fault *jsonschema.ValidationError) string {
	_, name, _ := strings.Cut(fault.SchemaURL, definitionPrefix)
	switch broken := fault.ErrorKind.(type) {
	case *kind.Enum:
		return fmt.Sprintf("%s is not %s; %s", brief(broken.Got), withArticle(inWords(name)),
			choose(jsonx.String(broken.Got), asStrings(broken.Want), asObject(definition(name)["x-aliases"])))
	case *kind.Required:
		return fmt.Sprintf("%q is missing; add it", strings.Join(broken.Missing, `" and "`))
	case *kind.Type:
		wanted := make([]string, len(broken.Want))
		for i, name := range broken.Want {
			wanted[i] = withArticle(name)
		}
		return fmt.Sprintf("this is %s; %s %s", withArticle(broken.Got), typeFix(broken), strings.Join(wanted, " or "))
	case *kind.MinLength:
		return "this is empty; give it a name"
	case *kind.Minimum:
		return fmt.Sprintf("%s is too small; use %s or more", decimal(broken.Got), decimal(broken.Want))
	case *kind.Maximum:
		return fmt.Sprintf("%s is too large; use %s or less", decimal(broken.Got), decimal(broken.Want))
	}
	return inEnglish(fault)
}

func inEnglish(fault *jsonschema.ValidationError) string {
	return fault.ErrorKind.LocalizedString(message.NewPrinter(language.English))
}

// decimal writes out a number that came from JSON, which therefore ends.
func decimal(number *big.Rat) string {
	places, _ := number.FloatPrec()
	return number.FloatString(places)
}

func typeFix(broken *kind.Type) string {
	switch {
	case broken.Got == "null":
		return "leave the key out, or use"
	case broken.Got == "string" && !slices.Contains(broken.Want, "array") && !slices.Contains(broken.Want, "object"):
		return "drop the quotes and use"
	}
	return "use"
}

// brief quotes a value for a message, cutting a long one short.
func brief(value any) string {
	const longest = 60
	text := []rune(string(jsonx.Encode(value)))
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}

// inWords turns a definition's name, such as fieldType, into "field type".
func inWords(name string) string {
	var words strings.Builder
	for _, letter := range name[strings.LastIndexByte(name, '/')+1:] {
		if unicode.IsUpper(letter) {
			words.WriteByte(' ')
		}
		words.WriteRune(unicode.ToLower(letter))
	}
	return words.String()
}

func withArticle(noun string) string {
	switch {
	case noun == "null":
		return noun
	case strings.IndexAny(noun, "aeiou") == 0:
		return "an " + noun
	}
	return "a " + noun
}
