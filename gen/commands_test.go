package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// greeter is a module with one tool, generated, and its starting handler.
func greeter(t *testing.T) module {
	t.Helper()
	m := newModule(t)
	m.newTool("greet")
	m.gen(0)
	return m
}

// newTool starts a tool, and describes it.
func (m module) newTool(name string) {
	m.t.Helper()
	m.gen(0, "new", "tool", name)
	file := "schemas/tools/" + name + ".yaml"
	m.write(file, strings.ReplaceAll(m.read(file), "Say what", "What"))
}

func (m module) replace(name, old, new string) {
	m.t.Helper()
	wantContains(m.t, m.read(name), old)
	m.write(name, strings.Replace(m.read(name), old, new, 1))
}

func TestAnEmptyModuleIsToldHowToStart(t *testing.T) {
	wantContains(t, newModule(t).gen(1), `schemas/server.yaml:1:1: the file is missing; it gives the server's name, title, version and description, and "new tool NAME" writes a first one`)
}

func TestWrongUsage(t *testing.T) {
	for _, args := range [][]string{{"generate"}, {"check", "x"}, {"new", "greet"}, {"new", "skill", "greet"}, {"import"}} {
		wantContains(t, newModule(t).gen(2, args...), "Usage:")
	}
}

func TestNewToolReplacesNothing(t *testing.T) {
	m := greeter(t)
	m.write("schemas/tools/other.json", "{}")
	before := m.files()
	wantEqual(t, "schemas/tools/greet.yaml exists already\n", m.gen(1, "new", "tool", "Greet"))
	wantEqual(t, "schemas/tools/other.json exists already\n", m.gen(1, "new", "tool", "other"))
	wantContains(t, m.gen(1, "new", "tool", "../greet"), "a tool's name must be")
	wantEqual(t, before, m.files())
}

func TestCheckFailsUntilTheHandlerIsWritten(t *testing.T) {
	m := greeter(t)
	wantEqual(t, "handlers/greet.go:12:14: this handler is not written yet\n", m.gen(1, "check"))
	m.replace("handlers/greet.go", "dispatch.ErrNotImplemented", `generated.InvalidRequest("No.")`)
	wantEqual(t, "", m.gen(0, "check"))
	m.must(os.Remove(m.path("handlers/greet.go")))
	wantEqual(t, "schemas/tools/greet.yaml:1:1: handlers/ has no method Greet; run the generator for a starting one\n", m.gen(1, "check"))
}

func TestHandWrittenFilesAreNeverEdited(t *testing.T) {
	m := greeter(t)
	m.must(os.Rename(m.path("handlers/greet.go"), m.path("handlers/wave.go")))
	before := m.files("handlers/*")
	m.gen(0, "new", "tool", "wave")
	wantContains(t, m.gen(0), "wrote handlers/wave_handler.go\n")
	wantEqual(t, before, m.files("handlers/handlers.go", "handlers/greet*", "handlers/wave.go"))

	m.write("handlers/wave.go", "package handlers\nfunc (")
	wantContains(t, m.gen(0), "wrote no starting handlers, as the present ones cannot be read: handlers/wave.go:2:")
}

func TestHandlersMayBeMethodsOfAnotherType(t *testing.T) {
	const greet = "func (desk) Greet(context.Context, generated.GreetInput) (*generated.GreetOutput, error) { return nil, nil }\n"
	for declarations, receiver := range map[string]string{
		"type desk struct{}\n":                               "desk",
		"type desk struct{}\ntype Handlers struct{ desk }\n": "Handlers",
	} {
		m := newModule(t)
		m.write("handlers/all.go", "package handlers\n"+greet+declarations+"func (helper) Wave() {}\n")
		m.newTool("greet")
		m.gen(0)
		m.gen(0, "check")
		m.gen(0, "new", "tool", "wave")
		m.gen(0)
		wantContains(t, m.read("handlers/wave.go"), "func (h *"+receiver+") Wave(")
		wantEqual(t, 2, len(m.files("handlers/*")))
	}
}

func TestOutputIsTheSameWithoutTheOldOne(t *testing.T) {
	m := newModule(t)
	m.addFeatures()
	m.gen(0)
	first := m.files()
	for range 3 {
		m.must(os.RemoveAll(m.path("generated")))
		m.gen(0)
		wantEqual(t, first, m.files())
	}
	wantEqual(t, "", m.gen(0))
}

func TestCheckFailsWhileAStartingTextIsLeftIn(t *testing.T) {
	m := newModule(t)
	for _, kind := range []string{"tool", "prompt", "resource"} {
		m.gen(0, "new", kind, "first")
	}
	m.gen(0)
	messages := m.gen(1, "check")
	for _, place := range []string{"tools/first.yaml:3:1", "tools/first.yaml:14:7", "prompts/first.yaml:12:1", "resources/first.yaml:3:1"} {
		wantContains(t, messages, "schemas/"+place+": this ")
	}
	for _, file := range m.files("schemas/*/*", "handlers/*") {
		m.write(file.Name, strings.NewReplacer("Say what", "What", "dispatch.ErrNotImplemented", "nil").Replace(string(file.Data)))
	}
	m.gen(0)
	m.gen(0, "check")
}

func TestTheProjectIsFoundFromBelowAndInsideAModule(t *testing.T) {
	m := newModule(t)
	m.write("services/desk/schemas/server.yaml", plainServer)
	below := module{t, m.path("services/desk/schemas")}
	below.gen(0, "new", "tool", "greet")
	below.gen(0)
	wantContains(t, m.read("services/desk/handlers/greet.go"), `"example.com/library/services/desk/generated"`)
}

func TestALinkedFolderIsNotTakenForAnEmptyOne(t *testing.T) {
	m := greeter(t)
	m.must(os.Rename(m.path("schemas/tools"), m.path("elsewhere")))
	if err := os.Symlink(m.path("elsewhere"), m.path("schemas/tools")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	wantContains(t, m.gen(1), "schemas/tools:1:1: a link to a folder is not followed")
}

func TestFilesAsPeopleSaveThemGiveTheSameOutput(t *testing.T) {
	generate := func(t *testing.T, save func(string) string) module {
		m := newModule(t)
		m.addFeatures()
		m.write("schemas/skills/borrow.md", "---\ndescription: Borrow a book.\n---\n\n# Borrow\n\nCall `find_books`.\n")
		m.write("tool.json", "{\n\t\"name\": \"resume\",\n\t\"description\": \"Résumé\",\n\t\"inputSchema\": {}\n}\n")
		for _, file := range m.files("tool.json", "schemas/*", "schemas/*/*") {
			if !strings.HasPrefix(file.Name, "schemas/files/") { // These are served byte for byte.
				m.write(file.Name, save(string(file.Data)))
			}
		}
		m.gen(0, "import", "tool.json")
		m.gen(0)
		return m
	}
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		}
	}
	outputs := []string{"generated/*", "wellknown/files/*/*/*"}
	want := generate(t, func(text string) string { return text }).files(outputs...)
	for name, save := range map[string]func(string) string{
		"byte-order mark": func(text string) string { return "\ufeff" + text },
		"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"leading blanks":  func(text string) string { return "\n\n" + text },
		"UTF-16 LE":       utf16(unicode.LittleEndian),
		"UTF-16 BE":       utf16(unicode.BigEndian),
	} {
		t.Run(name, func(t *testing.T) { wantEqual(t, want, generate(t, save).files(outputs...)) })
	}
}

func TestFilesPastALimitAreRefused(t *testing.T) {
	const deep = 20_000
	var wide strings.Builder
	for i := range 5001 {
		fmt.Fprintf(&wide, "k%d: {a: [1]}\n", i)
	}
	cases := []struct{ name, content, want string }{
		{"latin.yaml", "type: string\ndescription: caf\xe9\n", "2:17: this is not UTF-8 text; save the file as UTF-8"},
		{"large.yaml", "#" + strings.Repeat("x", 1<<20), "1:1: the file is larger than 1048576 bytes"},
		{"flow.yaml", strings.Repeat("[", deep), "1:101: this nests more than 100 levels deep"},
		{"block.yaml", strings.Repeat("- ", deep), "1:201: this nests more than 100 levels deep"},
		{"wide.yaml", wide.String(), "5001:1: this makes more than 5000 keys in one object"},
		{"deep.json", strings.Repeat("[", 500) + strings.Repeat("]", 500), "1:101: this nests more than 100 levels deep"},
	}
	for _, c := range cases {
		m := newModule(t)
		m.write("schemas/server.yaml", plainServer)
		m.write("schemas/types/"+c.name, c.content)
		wantEqual(t, "schemas/types/"+c.name+":"+c.want+"\n", m.gen(1))
	}
}

func TestReferencesCannotMultiplyWithoutLimit(t *testing.T) {
	m := newModule(t)
	m.write("schemas/server.yaml", plainServer)
	previous := "t"
	m.write("schemas/types/t.yaml", "type: string\n")
	for range 40 {
		m.write("schemas/types/"+previous+"t.yaml", "properties: {a: {$ref: "+previous+".yaml}, b: {$ref: "+previous+".yaml}}\n")
		previous += "t"
	}
	wantContains(t, m.gen(1), ":1:1: with its references written out, this is larger than 1048576 bytes\n")
}

func TestTheProjectsOwnOutputIsCurrent(t *testing.T) {
	module{t, ".."}.gen(0, "check")
}

func TestATokenHasOneVariableInTheServerAndItsDocs(t *testing.T) {
	m := newModule(t)
	m.write("schemas/server.yaml", plainServer+"auth: {member: {description: A member's token.}}\n")
	m.write("schemas/tools/lend.yaml", lendTool)
	m.gen(0)
	wantContains(t, m.read("generated/docs/authentication.md"), "`MEMBER_TOKEN`")
	wantContains(t, m.read("generated/server.go"), `AuthMemberEnv = "MEMBER_TOKEN"`)
}
