package generate

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/internal/model"
)

// A manifest lists what the generator wrote in an output folder, which is all that it may delete there.
// Its name starts with a dot, so that go:embed leaves it out.
const (
	manifestName   = ".generated"
	manifestHeader = "# Generated from schemas/. Do not edit. The generator deletes no file but these.\n"
)

// generatedMark matches the start of the generated files whose format has comments.
var generatedMark = regexp.MustCompile(`\A(// Code generated from schemas/|(---\r?\n)?# Generated from schemas/)`)

func addManifests(server *model.Server, files Files) {
	output := server.Output
	dirs := []string{output.Generated.Dir, output.Discovery.Dir}
	if !strings.HasPrefix(output.Types.Dir, output.Generated.Dir+"/") {
		dirs = append(dirs, output.Types.Dir)
	}
	names := slices.Sorted(maps.Keys(files))
	for _, dir := range dirs {
		manifest := []byte(manifestHeader)
		for _, name := range names {
			if inside, ok := strings.CutPrefix(name, dir+"/"); ok {
				manifest = append(manifest, inside+"\n"...)
			}
		}
		files[path.Join(dir, manifestName)] = manifest
	}
}

// ownFiles returns the paths in root that an earlier run wrote, of the folders that files go to.
func ownFiles(root fs.FS, files Files) (map[string]bool, error) {
	own := map[string]bool{}
	var unlisted []string
	for name := range files {
		if path.Base(name) != manifestName {
			continue
		}
		manifest, err := fs.ReadFile(root, name)
		if errors.Is(err, fs.ErrNotExist) {
			unlisted = append(unlisted, path.Dir(name))
		} else if err != nil {
			return nil, err
		}
		own[name] = true
		for line := range bytes.Lines(manifest) {
			if inside := strings.TrimSpace(string(line)); fs.ValidPath(inside) {
				own[path.Join(path.Dir(name), inside)] = true
			}
		}
	}
	return own, addUnlisted(own, root, unlisted, files)
}

// addUnlisted covers folders without a manifest, as the first release left them. There a file is the generator's if it says so
// or, in a project that has been generated before, if it is a generated file of a format that cannot say so.
func addUnlisted(own map[string]bool, root fs.FS, dirs []string, files Files) error {
	var unmarked []string
	wasGenerated := false
	for _, dir := range dirs {
		err := fs.WalkDir(root, dir, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(root, name)
			if generatedMark.Match(content) {
				own[name], wasGenerated = true, true
			} else if files[name] != nil && !generatedMark.Match(files[name]) {
				unmarked = append(unmarked, name)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range unmarked {
		own[name] = own[name] || wasGenerated
	}
	return nil
}
