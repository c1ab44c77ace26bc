// Package safefile replaces files so that a full disk or a kill leaves the old content or the new,
// never a part of either.
package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Staged is new content that lies beside its file, ready to take its place.
type Staged struct{ temporary, target string }

// Write replaces or creates one file.
func Write(path string, content []byte) error {
	staged, err := Stage(path, content)
	if err != nil {
		return err
	}
	return staged.Commit()
}

// Stage writes content beside path. A symbolic link stays a link, and a file keeps its permissions.
// The temporary name is fixed, so that the next run clears what a killed one left.
func Stage(path string, content []byte) (Staged, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	staged := Staged{filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".akswiz-new"), path}
	staged.Discard()
	file, err := os.OpenFile(staged.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666) //nolint:gosec // The umask decides, as for any source file.
	if err != nil {
		return Staged{}, failure(path, err)
	}
	if old, missing := os.Stat(path); missing == nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = file.Write(content)
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		staged.Discard()
		return Staged{}, failure(path, err)
	}
	return staged, nil
}

// Commit puts the content in place.
func (s Staged) Commit() error {
	if err := os.Rename(s.temporary, s.target); err != nil {
		s.Discard()
		return failure(s.target, errors.Unwrap(err))
	}
	return nil
}

// Discard removes content that was not committed.
func (s Staged) Discard() { _ = os.Remove(s.temporary) }

// failure names the user's file in place of the temporary one.
func failure(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return &fs.PathError{Op: "cannot write", Path: path, Err: err}
}
