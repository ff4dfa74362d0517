package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// newBuildableModule depends on this checkout and on the same libraries, so that it builds offline.
func newBuildableModule(t *testing.T) module {
	t.Helper()
	m, project := newModule(t), module{t, ".."}
	checkout, err := filepath.Abs(project.dir)
	m.must(err)
	const self = "github.com/devglobe-mcp/devglobe"
	m.write("go.mod", project.read("go.mod")+fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", self, checkout))
	m.replace("go.mod", "module "+self, "module example.com/library")
	m.write("go.sum", project.read("go.sum"))
	return m
}

func (m module) goCommand(args ...string) {
	m.t.Helper()
	command := exec.CommandContext(m.t.Context(), "go", args...)
	command.Dir, command.Env = m.dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS="+os.Getenv("GOFLAGS")+" -buildvcs=false -ldflags=-s")
	if output, err := command.CombinedOutput(); err != nil {
		m.t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, output)
	}
}

// codeBlock matches a fenced block, and the file that the paragraph before it ends by naming, if it does.
var codeBlock = regexp.MustCompile("(?s)(?:`([^`\n]+)`:)?\n\n```(\\w+)\n(.*?)```")

// serve builds the module's server, with the main.go of init if it has none. It starts it, and returns its URL and a session with it.
func (m module) serve(env ...string) (string, *mcp.ClientSession) {
	m.t.Helper()
	if _, err := os.Stat(m.path("main.go")); err != nil {
		m.gen(0, "init")
	}
	m.goCommand("build", "-o", "server.exe", ".")
	server := m.server(env, "--addr", "127.0.0.1:0")
	output, err := server.StdoutPipe()
	m.must(err)
	m.must(server.Start())
	m.t.Cleanup(func() { _ = server.Wait() }) // The test's context has killed it by then.
	line, err := bufio.NewReader(output).ReadString('\n')
	m.must(err)
	_, address, _ := strings.Cut(strings.TrimSpace(line), "listening on ")
	return "http://" + address, m.connect(&mcp.StreamableClientTransport{Endpoint: "http://" + address + "/mcp"})
}

// server prepares the program that serve has built.
func (m module) server(env []string, args ...string) *exec.Cmd {
	command := exec.CommandContext(m.t.Context(), m.path("server.exe"), args...)
	command.Env = append(os.Environ(), env...)
	return command
}

func (m module) connect(transport mcp.Transport) *mcp.ClientSession {
	m.t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(m.t.Context(), transport, nil)
	m.must(err)
	m.t.Cleanup(func() { session.Close() })
	return session
}

func TestGeneratedCodeCompilesAndRuns(t *testing.T) {
	t.Parallel()
	m := newBuildableModule(t)
	m.addFeatures()
	m.gen(0)
	m.goCommand("test", "./...")
}

func TestFollowingTheGuideAddsAToolEverywhere(t *testing.T) {
	t.Parallel()
	m := newBuildableModule(t)
	for _, block := range codeBlock.FindAllStringSubmatch(module{t, ".."}.read("gen/docs/adding-a-tool.md"), -1) {
		if file, language, content := block[1], block[2], block[3]; language == "sh" {
			for line := range strings.Lines(content) {
				m.goCommand(strings.Fields(strings.TrimPrefix(line, "go "))...)
			}
		} else {
			m.write(file, strings.ReplaceAll(content, "github.com/devglobe-mcp/devglobe/generated", "example.com/library/generated")) // As the guide says.
		}
	}
	wantContains(t, m.read("generated/client.go"), "func (c *Client) CountWords(")
	wantContains(t, m.read("generated/docs/tools/count_words.md"), "`text`")

	url, session := m.serve()
	list, err := session.ListTools(t.Context(), nil)
	m.must(err)
	if len(list.Tools) != 1 || list.Tools[0].Name != "count_words" {
		t.Errorf("tools/list has %+v", list.Tools)
	}
	for path, want := range map[string]string{
		"/.well-known/mcp/server-card.json": `"count_words"`,
		"/openapi.json":                     `"/api/word-count"`,
		"/api/word-count?text=one+two":      `{"words":2}`,
	} {
		response, err := http.Get(url + path)
		m.must(err)
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		wantContains(t, string(body), want)
	}
}
