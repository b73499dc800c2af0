package git

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Changes says which changes to list. The zero value is the work tree against HEAD.
type Changes struct {
	// Staged takes the index in place of the work tree.
	Staged bool
	// Base is a ref; the comparison starts where the current branch left it.
	Base string
	// Context is the number of unchanged lines around each change.
	Context int
}

// plainDiff overrides each setting and attribute that could hide or reshape a change.
var plainDiff = []string{
	"diff", "--text", "--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "--full-index", "--find-renames",
	"--src-prefix=a/", "--dst-prefix=b/", "--submodule=short", "--ignore-submodules=none", "--diff-algorithm=histogram",
	"-O" + os.DevNull,
}

// Diff writes the changes as a patch, untracked files included. Binary files
// come as text too. It writes nothing inside the repository.
func (r *Repository) Diff(ctx context.Context, changes Changes, out io.Writer) error {
	base, err := r.Head(ctx)
	if changes.Base != "" {
		base, err = r.MergeBase(ctx, changes.Base)
	}
	if err != nil {
		return err
	}
	args := slices.Concat(plainDiff, []string{"--unified=" + strconv.Itoa(changes.Context), base})
	if changes.Staged {
		return r.Stream(ctx, nil, out, append(args, "--cached", "--")...)
	}
	scratch, remove, err := r.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	if err := errors.Join(scratch.dropFilters(ctx), scratch.trackEverything(ctx)); err != nil {
		return err
	}
	return scratch.Stream(ctx, nil, out, append(args, "--")...)
}

// Scratch returns the repository with a copy of its index and a place of its own for new objects.
func (r *Repository) Scratch() (scratch *Repository, remove func(), err error) {
	dir, err := os.MkdirTemp("", "owg-git-")
	if err != nil {
		return nil, nil, err
	}
	remove = func() { _ = os.RemoveAll(dir) }
	index := filepath.Join(dir, "index")
	if err := copyIndex(r.index, index); err != nil && !errors.Is(err, fs.ErrNotExist) {
		remove()
		return nil, nil, err
	}
	scratch = r.With("GIT_INDEX_FILE="+index, "GIT_OBJECT_DIRECTORY="+dir, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+strconv.Quote(r.objects))
	scratch.settings = []string{
		"core.splitIndex=false", "core.fsmonitor=false", "core.ignoreStat=false", "core.safecrlf=false", "core.hooksPath=" + os.DevNull,
		"core.trustctime=true", "core.checkStat=default", "diff.autoRefreshIndex=true",
	}
	return scratch, remove, nil
}

// copyIndex keeps the index's time, by which git knows which files it must read again.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, content, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// dropFilters turns off the programs that rewrite a file before git compares it.
// Git LFS stays, because its pointer changes whenever the file does.
func (r *Repository) dropFilters(ctx context.Context) error {
	keys, err := r.Run(ctx, "config", "--name-only", "--get-regexp", `^filter\..*\.(clean|process|required)$`)
	if foundNothing(err) {
		return nil
	}
	for key := range strings.SplitSeq(keys, "\n") {
		if key != "" && !strings.HasPrefix(key, "filter.lfs.") {
			r.settings = append(r.settings, key+"=")
		}
	}
	return err
}

// trackEverything makes the index know of untracked files, and of those that git was told not to look at.
func (r *Repository) trackEverything(ctx context.Context) error {
	listing, err := r.Run(ctx, "ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	hasUntracked, paths := false, map[string][]string{}
	for entry := range strings.SplitSeq(listing, "\x00") {
		tag, path, _ := strings.Cut(entry, " ")
		hasUntracked = hasUntracked || tag == "?"
		// A nested repository that is only intended to be added shows no commit.
		if nested, isNested := strings.CutSuffix(path, "/"); isNested && tag == "?" {
			paths["--add"] = append(paths["--add"], nested)
		}
		if tag == "h" || tag == "s" {
			paths["--no-assume-unchanged"] = append(paths["--no-assume-unchanged"], path)
		}
		if strings.EqualFold(tag, "s") {
			// A sparse checkout skips files that are rightly absent.
			if _, err := os.Lstat(filepath.Join(r.Root, path)); err == nil {
				paths["--no-skip-worktree"] = append(paths["--no-skip-worktree"], path)
			}
		}
	}
	for flag, list := range paths {
		err = errors.Join(err, r.Stream(ctx, strings.NewReader(strings.Join(list, "\x00")), nil, "update-index", flag, "-z", "--stdin"))
	}
	if err == nil && hasUntracked {
		_, err = r.Run(ctx, "add", "--intent-to-add", "--ignore-removal", "--", ".")
	}
	return err
}
