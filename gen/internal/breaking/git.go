package breaking

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"strings"
	"testing/fstest"

	"github.com/devglobe-mcp/devglobe/gen/internal/definition"
	"github.com/devglobe-mcp/devglobe/gen/internal/load"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
)

// Against compares the definitions of the module in dir, which are current, with those at a git revision.
// Breaking changes come back as source.Problems.
func Against(ctx context.Context, dir, ref string, current *model.Server) error {
	files, err := definitionsAt(ctx, dir, ref)
	if err != nil {
		return err
	}
	before, problems := load.Load(files)
	if err := problems.Err(); err != nil {
		return errors.New("the definitions at " + ref + " have mistakes, so they cannot be compared:\n" + err.Error())
	}
	return Compare(before, current).Err()
}

// definitionsAt reads the definitions from git's objects, and leaves the working tree alone.
func definitionsAt(ctx context.Context, dir, ref string) (fs.FS, error) {
	if _, err := git(ctx, dir, "rev-parse", "--git-dir"); err != nil {
		return nil, err
	}
	commit, err := git(ctx, dir, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("%q is not a branch, tag or commit of this repository; in a shallow clone, fetch it first", ref)
	}
	// ls-tree takes and gives paths from dir, so the module may lie anywhere in its repository.
	listing, err := git(ctx, dir, "ls-tree", "-r", "-z", strings.TrimSpace(commit), "--", definition.Dir+"/")
	if err != nil {
		return nil, err
	}
	if listing == "" {
		return nil, fmt.Errorf("there is no %s/ here at %s, so there is nothing to compare with", definition.Dir, ref)
	}
	files := fstest.MapFS{}
	for entry := range strings.SplitSeq(strings.TrimSuffix(listing, "\x00"), "\x00") {
		about, name, _ := strings.Cut(entry, "\t") // mode, type and id; then the path
		text, err := git(ctx, dir, "cat-file", "blob", strings.Fields(about)[2])
		if err != nil {
			return nil, err
		}
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files, nil
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = dir
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s: %s", args[0], strings.TrimSpace(string(exit.Stderr)))
	}
	return string(out), err
}
