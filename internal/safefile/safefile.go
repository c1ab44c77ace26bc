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

// Write replaces or creates one file. A symbolic link stays a link.
func Write(path string, content []byte) error {
	staged, err := Stage(Resolve(path), content)
	if err != nil {
		return err
	}
	return staged.Commit()
}

// Resolve returns the file that a symbolic link leads to, and any other path as it is.
func Resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Clear removes what a killed run left beside path. That is why the temporary name is fixed.
func Clear(path string) { beside(path).Discard() }

func beside(path string) Staged {
	return Staged{filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".akswiz-new"), path}
}

// Stage writes content beside path, with the permissions of the file that is there.
func Stage(path string, content []byte) (Staged, error) {
	staged := beside(path)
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
