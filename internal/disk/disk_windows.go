package disk

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// A stat gives no file identity here, and the write time has steps of 100 ns.
func identity(fs.FileInfo) Stamp { return Stamp{} }

// rename tries for a while, because a reader of the target makes it fail.
func rename(root *os.Root, from, to string) error {
	for deadline := time.Now().Add(2 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		err := root.Rename(from, to)
		busy := errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
		if !busy || time.Now().After(deadline) {
			return err
		}
	}
}

// SyncFolder does nothing: Windows cannot sync a folder.
func SyncFolder(*os.Root) error { return nil }

// Private is always true: a file takes the access list of its folder.
func Private(fs.FileInfo) bool { return true }
