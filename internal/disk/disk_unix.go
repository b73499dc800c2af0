//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

func identity(info fs.FileInfo) Stamp {
	stat := info.Sys().(*syscall.Stat_t)
	return Stamp{Device: uint64(stat.Dev), Inode: stat.Ino, Changed: changeTime(stat)} //nolint:unconvert // Dev is narrower on macOS.
}

func rename(root *os.Root, from, to string) error { return root.Rename(from, to) }

// SyncFolder makes a folder's renames durable, on mounts that can.
func SyncFolder(root *os.Root) error {
	folder, err := root.Open(".")
	if err != nil {
		return err
	}
	defer folder.Close()
	if err = folder.Sync(); errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return err
}

// Private reports whether only its owner can read a file.
func Private(info fs.FileInfo) bool { return info.Mode().Perm()&0o077 == 0 }
