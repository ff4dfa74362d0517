package generate

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Difference is how the files on disk depart from the generated ones.
type Difference struct {
	Outdated []string // Missing, or with other content.
	Stale    []string // Generated earlier, but no longer.
}

// Compare finds what Write would change in root. It fails if that is a file which the generator did not write.
func Compare(root fs.FS, files Files) (Difference, error) {
	var difference Difference
	own, err := ownFiles(root, files)
	if err != nil {
		return difference, err
	}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		if info, err := fs.Stat(root, name); own[name] && files[name] == nil && err == nil && !info.IsDir() {
			difference.Stale = append(difference.Stale, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		// A stale file can be the same file on a disk that ignores case.
		isRenamed := slices.ContainsFunc(difference.Stale, func(stale string) bool { return strings.EqualFold(stale, name) })
		current, err := fs.ReadFile(root, name)
		if err == nil && !isRenamed && bytes.Equal(current, files[name]) {
			continue
		}
		if err == nil && !isRenamed && !own[name] && !generatedMark.Match(current) {
			return difference, fmt.Errorf("%s is not this generator's work, and generating would replace it; move it, or set output in server.yaml", name)
		}
		difference.Outdated = append(difference.Outdated, name)
	}
	return difference, nil
}

// Write puts the files under dir, and deletes the stale ones. It touches neither unchanged files nor those of others.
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
