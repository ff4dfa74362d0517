package importer

import (
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/internal/load"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

const defsPrefix = "#/$defs/"

// Type is a new file of types/.
type Type struct {
	Name       string
	Definition *source.Node
}

// typeFiles gives each named schema of the imported tools one file, however many tools repeat it.
type typeFiles struct {
	known map[string]typeFile // By name in lower case, as some disks ignore it.
	added []Type
}

type typeFile struct {
	fileName string
	content  *source.Node
}

func readTypeFiles(root fs.FS, server *model.Server) *typeFiles {
	files := &typeFiles{known: map[string]typeFile{}}
	entries, _ := fs.ReadDir(root, load.TypesDir) // A missing folder has none.
	for _, entry := range entries {
		name, file := strings.TrimSuffix(entry.Name(), path.Ext(entry.Name())), typeFile{fileName: entry.Name()}
		if at := slices.IndexFunc(server.Types, func(t *model.Type) bool { return t.Name == name }); at >= 0 {
			file.content = server.Types[at].Written
		}
		files.known[strings.ToLower(name)] = file
	}
	return files
}

// extract moves the named schemas of an input or output to files, and returns what is left.
func (f *typeFiles) extract(schema *source.Node, hasName map[source.Pos]bool) *source.Node {
	definitions := schema.Get("$defs")
	names := movable(definitions, hasName)
	if len(names) == 0 {
		return schema
	}
	fileNames := f.place(definitions, names)
	for _, name := range names {
		stem := strings.TrimSuffix(fileNames[name], path.Ext(fileNames[name]))
		if key := strings.ToLower(stem); f.known[key].fileName == "" {
			content := withFileRefs(definitions.Get(name), fileNames, "")
			f.known[key], f.added = typeFile{fileNames[name], content}, append(f.added, Type{stem, content})
		}
	}
	if schema = schema.With("$defs", definitions.Without(names...)); len(names) == len(definitions.Fields) {
		schema = schema.Without("$defs")
	}
	return withFileRefs(schema, fileNames, "../types/")
}

// movable returns the definitions that the original named, and that refer to nothing but each other.
func movable(definitions *source.Node, hasName map[source.Pos]bool) []string {
	names := slices.DeleteFunc(definitions.Keys(), func(name string) bool {
		definition := definitions.Get(name)
		return !hasName[definition.Pos] || !definition.Is(source.Object) || !load.IsName(name+"999")
	})
	refersElsewhere := func(name string) (found bool) {
		mapRefs(definitions.Get(name), func(ref string) string {
			found = found || !slices.Contains(names, strings.TrimPrefix(ref, defsPrefix))
			return ref
		})
		return found
	}
	for at := slices.IndexFunc(names, refersElsewhere); at >= 0; at = slices.IndexFunc(names, refersElsewhere) {
		names = slices.Delete(names, at, at+1)
	}
	return names
}

// place finds each definition a file that is free or has the same content, by counting up a number after its name.
// A new name changes the content of those that refer to it, so it goes round until nothing changes.
func (f *typeFiles) place(definitions *source.Node, names []string) map[string]string {
	fileNames, numbers := map[string]string{}, map[string]int{}
	stem := func(name string) string {
		if numbers[name] == 0 {
			return name
		}
		return name + strconv.Itoa(numbers[name]+1)
	}
	for {
		before := maps.Clone(numbers)
		for _, name := range names {
			fileNames[name] = stem(name) + ".yaml"
			if known, ok := f.known[strings.ToLower(stem(name))]; ok {
				fileNames[name] = known.fileName
			}
		}
		taken := map[string]bool{}
		for _, name := range names {
			key := strings.ToLower(stem(name))
			known, exists := f.known[key]
			if taken[key] || exists && !reflect.DeepEqual(known.content.Value(), withFileRefs(definitions.Get(name), fileNames, "").Value()) {
				numbers[name]++
			}
			taken[key] = true
		}
		if maps.Equal(before, numbers) {
			return fileNames
		}
	}
}

func withFileRefs(schema *source.Node, fileNames map[string]string, dir string) *source.Node {
	return mapRefs(schema, func(ref string) string {
		if fileName, ok := fileNames[strings.TrimPrefix(ref, defsPrefix)]; ok {
			return dir + fileName
		}
		return ref
	})
}

func mapRefs(schema *source.Node, change func(ref string) string) *source.Node {
	if ref := schema.Get("$ref"); ref.Is(source.String) {
		schema = schema.With("$ref", source.NewString(ref.Pos, change(ref.Text)))
	}
	return model.MapSubschemas(schema, func(_ string, inner *source.Node) *source.Node { return mapRefs(inner, change) })
}
