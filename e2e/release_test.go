package e2e

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// releasedCommit is release 0.1.0, which wrote store format 1.
const releasedCommit = "9b2c9bb67ed3fb1d906eda11b966352e520e55a3"

// buildRelease builds a commit from the repository's history, and skips the test where there is none.
func buildRelease(t *testing.T, commit string) (path string) {
	archive, err := exec.Command("git", "-C", "..", "archive", "--format=zip", commit).Output()
	if err != nil {
		t.Skipf("git cannot give the commit %s: %v", commit, err)
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	source := t.TempDir()
	if err == nil {
		err = os.CopyFS(source, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	path = filepath.Join(t.TempDir(), filepath.Base(binary))
	if output, err := exec.Command("go", "build", "-C", source, "-trimpath", "-o", path, ".").CombinedOutput(); err != nil {
		t.Fatalf("building %s: %v\n%s", commit, err, output)
	}
	return path
}

// installation is one build of devglobe, with its settings.
type installation struct {
	t      *testing.T
	binary string
	env    []string
}

func (in installation) command(args ...string) *exec.Cmd {
	cmd := command(in.t, in.env, args...)
	cmd.Path = in.binary
	return cmd
}

func (in installation) run(input string, args ...string) string {
	in.t.Helper()
	cmd := in.command(args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		in.t.Fatalf("devglobe %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(stdout)
}

func (in installation) importLines(lines ...string) {
	in.t.Helper()
	in.run(strings.Join(lines, "\n"), "import", "-")
}

func (in installation) serve() *process {
	return start(in.t, in.command("serve", "--addr", "127.0.0.1:0"))
}

// signInForm returns the fields that use a new sign-in link.
func (in installation) signInForm(login string) url.Values {
	link, err := url.Parse(strings.TrimSpace(in.run("", "sign-in-link", login)))
	if err != nil {
		in.t.Fatal(err)
	}
	return link.Query()
}

// formClient fills in forms without a browser. Its cookies go to every server on loopback, whatever the port.
type formClient struct {
	t      *testing.T
	client http.Client
}

func signInWith(t *testing.T, server *process, link url.Values) *formClient {
	t.Helper()
	jar, _ := cookiejar.New(nil) // it cannot fail without options
	c := &formClient{t, http.Client{Jar: jar}}
	c.post(server, "/sign-in/link", link)
	return c
}

func (c *formClient) post(server *process, path string, form url.Values) {
	c.t.Helper()
	c.body(c.client.PostForm(server.URL+path, form))
}

func (c *formClient) get(server *process, path string) string {
	c.t.Helper()
	return c.body(c.client.Get(server.URL + path))
}

func (c *formClient) body(response *http.Response, err error) string {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		c.t.Fatalf("%s gives %s, %v", response.Request.URL.Path, response.Status, err)
	}
	return string(body)
}
