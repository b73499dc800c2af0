// Package disk is how owg touches files that other programs touch too.
//
// It guarantees that:
//   - every name is resolved inside an os.Root, so no symlink leads out;
//   - a replaced file is whole and synced before it has its name;
//   - a read never blocks on a pipe or takes more than its limit.
package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// Stamp changes whenever a file is written. It is zero for a missing file.
type Stamp struct {
	Device   uint64 `json:"device,omitempty"`
	Inode    uint64 `json:"inode,omitempty"`
	Size     int64  `json:"size,omitempty"`
	Modified int64  `json:"modified,omitempty"`
	// Changed catches a copy that keeps the old bytes and time, as cp -p does.
	Changed int64 `json:"changed,omitempty"`
}

// Exists reports whether there was a file.
func (s Stamp) Exists() bool { return s != Stamp{} }

// Time is when the file got its content and its name. It may lag by a clock tick.
func (s Stamp) Time() time.Time { return time.Unix(0, max(s.Modified, s.Changed)).UTC() }

// Same reports whether two stamps are of one write. A container and its host
// number the same file differently, so across devices only time and size count.
func (s Stamp) Same(other Stamp) bool {
	if s.Device != other.Device {
		return s.Exists() && other.Exists() && s.Size == other.Size && s.Modified == other.Modified
	}
	return s == other
}

// StampOf returns the stamp of a stat call's result.
func StampOf(info fs.FileInfo, err error) Stamp {
	if err != nil {
		return Stamp{}
	}
	stamp := identity(info)
	stamp.Size, stamp.Modified = info.Size(), info.ModTime().UnixNano()
	return stamp
}

// File is what Read found.
type File struct {
	Content []byte
	Stamp   Stamp
}

var (
	// ErrChanging means that the file was written while it was being read.
	ErrChanging = errors.New("the file is being written")
	// ErrTooLarge comes with the file's stamp and none of its content.
	ErrTooLarge = errors.New("the file is too large")
)

// Open opens a regular file for reading.
func Open(root *os.Root, name string) (*os.File, fs.FileInfo, error) {
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, located(root, name, err)
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = located(root, name, errors.New("it is not a regular file"))
	}
	if err != nil {
		_ = file.Close()
		return nil, nil, err
	}
	return file, info, nil
}

// Read returns a whole file. A missing file is no error: its stamp is zero.
func Read(root *os.Root, name string, limit int64) (File, error) {
	file, info, err := Open(root, name)
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, nil
	}
	if err != nil {
		return File{}, err
	}
	defer file.Close()
	read := File{Stamp: StampOf(info, nil)}
	if info.Size() > limit {
		return read, located(root, name, ErrTooLarge)
	}
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(file, info.Size()+1)); err != nil {
		return read, err
	}
	if read.Content = content.Bytes(); StampOf(file.Stat()) != read.Stamp {
		return read, located(root, name, ErrChanging)
	}
	return read, nil
}

// Staged is the name under which a file's next content waits. Because it is
// fixed, writers need a lock, and a crash leaves no litter.
func Staged(name string) string { return "." + name + ".next" }

// Create makes a file afresh, private to its owner.
func Create(root *os.Root, name string) (*os.File, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	file, err := root.OpenFile(name, flags, 0o600)
	if errors.Is(err, fs.ErrExist) && root.Remove(name) == nil {
		file, err = root.OpenFile(name, flags, 0o600)
	}
	return file, located(root, name, err)
}

// Append opens a file for adding to its end.
func Append(root *os.Root, name string) (*os.File, error) {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND|syscall.O_NONBLOCK, 0o600)
	return file, located(root, name, err)
}

// Fill writes content, syncs it and closes the file.
func Fill(file *os.File, content []byte) error {
	_, err := file.Write(content)
	if err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// Stage writes a file's next content, for Publish.
func Stage(root *os.Root, name string, content []byte) error {
	file, err := Create(root, Staged(name))
	if err != nil {
		return err
	}
	if err = Fill(file, content); err != nil {
		_ = root.Remove(Staged(name))
	}
	return err
}

// Publish gives staged content its name. It is durable after SyncFolder.
func Publish(root *os.Root, name string) error {
	return located(root, name, rename(root, Staged(name), name))
}

// Replace swaps a file's content atomically and durably.
func Replace(root *os.Root, name string, content []byte) error {
	if err := Stage(root, name, content); err != nil {
		return err
	}
	if err := Publish(root, name); err != nil {
		return err
	}
	return SyncFolder(root)
}

// located puts the whole path in an error, where os.Root gives only the name.
func located(root *os.Root, name string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", filepath.Join(root.Name(), name), err)
}
