package generate

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/internal/emit"
)

// Difference is how the files on disk depart from the generated ones.
type Difference struct {
	Outdated []string // Missing, or with other content.
	Stale    []string // In an output folder, but not generated.
}

// Compare finds what Write would change in root.
func Compare(root fs.FS, files Files) (Difference, error) {
	var difference Difference
	existing, err := outputFiles(root)
	if err != nil {
		return difference, err
	}
	if err := refuseForeign(root, existing); err != nil {
		return difference, err
	}
	difference.Stale = slices.DeleteFunc(existing, func(name string) bool { _, generated := files[name]; return generated })
	for _, name := range slices.Sorted(maps.Keys(files)) {
		// A stale file can be the same file on a disk that ignores case.
		isRenamed := slices.ContainsFunc(difference.Stale, func(stale string) bool { return strings.EqualFold(stale, name) })
		if current, err := fs.ReadFile(root, name); err != nil || isRenamed || !bytes.Equal(current, files[name]) {
			difference.Outdated = append(difference.Outdated, name)
		}
	}
	return difference, nil
}

func outputFiles(root fs.FS) ([]string, error) {
	var names []string
	for _, dir := range outputDirs {
		err := fs.WalkDir(root, dir, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				names = append(names, name)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return names, nil
}

// refuseForeign protects a module that already has a package of the same name.
func refuseForeign(root fs.FS, existing []string) error {
	foreign := ""
	for _, name := range existing {
		if path.Ext(name) != ".go" {
			continue
		}
		if content, _ := fs.ReadFile(root, name); bytes.Contains(content, []byte(emit.Header)) {
			return nil
		}
		foreign = name
	}
	if foreign != "" {
		return fmt.Errorf("%s is not this generator's work, and generating would delete it; move its folder away first", foreign)
	}
	return nil
}

// Write makes the output folders under dir hold exactly the given files. It leaves unchanged ones untouched.
func Write(dir string, files Files) (Difference, error) {
	difference, err := Compare(os.DirFS(dir), files)
	if err != nil {
		return difference, err
	}
	for _, name := range difference.Stale {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return difference, err
		}
		// Removing a folder fails, and so ends this, at the first that is not empty.
		for parent := path.Dir(name); parent != "." && os.Remove(filepath.Join(dir, parent)) == nil; {
			parent = path.Dir(parent)
		}
	}
	for _, name := range difference.Outdated {
		target := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return difference, err
		}
		if err := os.WriteFile(target, files[name], 0o666); err != nil {
			return difference, err
		}
	}
	return difference, nil
}
