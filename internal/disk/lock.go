package disk

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// Mode is how a lock is held.
type Mode bool

// Many can hold a lock Shared, or one Exclusive.
const (
	Shared    Mode = true
	Exclusive Mode = false
)

// Lock takes a file lock, which the system frees if the process dies. A lock
// that is free is taken even if ctx has ended.
func Lock(ctx context.Context, root *os.Root, name string, mode Mode) (unlock func(), err error) {
	lock, err := lockFile(root, name, os.O_CREATE)
	if err != nil {
		return nil, err
	}
	// Holders are brief, so the first retries are quick.
	for pause := 50 * time.Microsecond; ; pause = min(pause+pause/4, 10*time.Millisecond) {
		if locked, err := try(lock, mode); locked || err != nil {
			return func() { _ = lock.Unlock() }, err
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(pause):
		}
	}
}

// Held reports whether anyone holds a lock in the given mode.
func Held(root *os.Root, name string, mode Mode) (bool, error) {
	lock, err := lockFile(root, name, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	free, err := try(lock, !mode)
	return !free && err == nil, errors.Join(err, lock.Unlock())
}

// lockFile lets only the root create the file, since flock follows symlinks.
func lockFile(root *os.Root, name string, create int) (*flock.Flock, error) {
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK|create, 0o600)
	if err != nil {
		return nil, located(root, name, err)
	}
	return flock.New(filepath.Join(root.Name(), name), flock.SetFlag(os.O_RDWR)), file.Close()
}

func try(lock *flock.Flock, mode Mode) (bool, error) {
	if mode == Shared {
		return lock.TryRLock()
	}
	return lock.TryLock()
}
