package contract

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"

	"owg/contract/state"
	"owg/internal/disk"
	"owg/internal/jsonx"
)

// FormatVersion is the version of the files in a data folder.
const FormatVersion = 1

// Manifest is what a project remembers about its server, so that open tabs
// carry on after a restart.
type Manifest struct {
	FormatVersion int `json:"format_version"`
	// App is the top-level session's: a built-in name, or a folder that is
	// absolute or starts with "./" and is relative to the project.
	App     string `json:"app"`
	Host    string `json:"host"`
	Port    int    `json:"port"`
	Token   string `json:"token,omitempty"`
	Session struct {
		ID string `json:"id"`
	} `json:"session"`
}

// Manifest returns the folder's manifest, or the defaults if it has none.
func (f *Folder) Manifest() (Manifest, error) {
	root, err := f.Open()
	if err != nil {
		return Manifest{App: state.AppDynamic}, ignoreMissing(err)
	}
	defer root.Close()
	return readManifest(root)
}

func readManifest(root *os.Root) (Manifest, error) {
	var manifest Manifest
	file, err := disk.Read(root, ManifestFile, 1<<20)
	// Nothing in it is precious: a damaged manifest is replaced at the next start.
	if err == nil && json.Unmarshal(file.Content, &manifest) != nil {
		manifest = Manifest{}
	}
	manifest.App = cmp.Or(manifest.App, state.AppDynamic)
	return manifest, cmp.Or(err, checkFormat(root, manifest.FormatVersion))
}

func checkFormat(root *os.Root, version int) error {
	if version > FormatVersion {
		return fmt.Errorf("%s has format version %d, and this owg reads up to %d; upgrade owg", root.Name(), version, FormatVersion)
	}
	return nil
}

// EditManifest changes the manifest under a lock. One that others can read, as
// one checked out by git is, is started afresh: its token is no secret.
func (f *Folder) EditManifest(ctx context.Context, edit func(*Manifest) error) (Manifest, error) {
	return f.editManifest(ctx, false, edit)
}

func (f *Folder) editManifest(ctx context.Context, trusted bool, edit func(*Manifest) error) (Manifest, error) {
	root, err := f.Create()
	if err != nil {
		return Manifest{}, err
	}
	defer root.Close()
	unlock, err := disk.Lock(ctx, root, "manifest.lock", disk.Exclusive)
	if err != nil {
		return Manifest{}, err
	}
	defer unlock()
	before, err := readManifest(root)
	if err != nil {
		return Manifest{}, err
	}
	manifest := before
	if info, err := root.Stat(ManifestFile); err != nil || !trusted && !disk.Private(info) || manifest.Token == "" {
		manifest = Manifest{FormatVersion: FormatVersion, App: state.AppDynamic, Token: rand.Text()}
		manifest.Session.ID = newID()
	}
	if err := edit(&manifest); err != nil || manifest == before {
		return manifest, err
	}
	return manifest, disk.Replace(root, ManifestFile, jsonx.Indented(manifest))
}

// SetApp changes the top-level session's app, and leaves a running server's token alone.
func (f *Folder) SetApp(ctx context.Context, app string) error {
	_, err := f.editManifest(ctx, true, func(manifest *Manifest) error {
		manifest.App = app
		return nil
	})
	return err
}
