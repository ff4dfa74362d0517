package vocabulary

import (
	"slices"
	"strings"
	"testing"
)

func TestSpellingsOfOneThingShareAKey(t *testing.T) {
	things := [][]string{
		{"C", "ansi-c"}, {"C++", "cpp", "c-plus-plus", "cpp17"}, {"C#", "csharp", "c-sharp"}, {"Objective-C", "objc"},
		{"Java", "java8"}, {"JavaScript", "js"}, {"Node.js", "nodejs", "node"}, {".NET", "dotnet"}, {"net"},
		{"machine learning", "Machine-Learning", "machinelearning", "ML", "机器学习"},
		{"library", "libraries"}, {"patch", "patches"}, {"cache", "caches"}, {"message-queue", "Message Queues"},
		{"Rails"}, {"rail"}, {"Windows"}, {"window"}, {"S3"}, {"Zürich", "ZURICH"},
	}
	owners := map[string]string{}
	for _, spellings := range things {
		key := KeyOf(spellings[0])
		if other, taken := owners[key]; taken {
			t.Errorf("%q and %q share a key", other, spellings[0])
		}
		owners[key] = spellings[0]
		for _, spelling := range spellings[1:] {
			if got := KeyOf(spelling); got != key {
				t.Errorf("%q has the key %q, want %q", spelling, got, key)
			}
		}
	}
}

func TestMentions(t *testing.T) {
	for _, c := range []struct{ text, has, lacks string }{
		{"I write JavaScript", "js", "Java"},
		{"objective-c and c-sharp", "C#", "C"},
		{"C/C++", "C", "C#"},
		{"I'd do R&D", "R&D", "D"},
		{"Ready to go. Rust!", "Rust", "Go"},
		{"go-ethereum", "Go", "ether"},
		{"Json.NET", ".NET", "net"},
		{"example.net", "net", ".NET"},
		{"asp.net", "ASP.NET", "C#"},
		{"aws-message-queues", "message queue", "aws queue"},
		{"message, queue", "queue", "message queue"},
		{"bootstrap4", "Bootstrap", "boot"},
		{"我喜欢机器学习和Python", "machine learning", "Java"},
	} {
		var keys []string
		for key := range Mentions(Split(nil, c.text)) {
			keys = append(keys, key)
		}
		if !slices.Contains(keys, KeyOf(c.has)) || slices.Contains(keys, KeyOf(c.lacks)) {
			t.Errorf("%q mentions %q, want %q and not %q", c.text, keys, c.has, c.lacks)
		}
	}
}

func TestLanguageName(t *testing.T) {
	for text, want := range map[string]string{"golang": "Go", "c sharp": "C#", "bash": "Shell", "vue.js": "Vue", "Python 3": "Python", "React": "", "": ""} {
		if got, _ := LanguageName(text); got != want {
			t.Errorf("LanguageName(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestEachSpellingInTheTableMeansItsOwnSkill(t *testing.T) {
	for _, line := range Sections(skillTable) {
		spellings, implied, implies := strings.Cut(line, " > ")
		for label := range strings.SplitSeq(implied, ", ") {
			if skill := SkillWithKey(KeyOf(label)); implies && (skill == nil || skill.Label != label) {
				t.Errorf("%q implies %q, which is the label of no skill", spellings, label)
			}
		}
		label, _, _ := strings.Cut(spellings, ", ")
		for spelling := range strings.SplitSeq(spellings, ", ") {
			if _, skill := Key(Split(nil, spelling)); skill == nil || skill.Label != label {
				t.Errorf("%q means %+v, want %s", spelling, skill, label)
			}
		}
	}
}

func TestDeniedWordsAreDropped(t *testing.T) {
	for text, want := range map[string]string{
		"I do not do PHP":                      "i do",
		"I don't write Java. Go, mostly":       "i go mostly",
		"Rust, never C++ or Java":              "rust",
		"No PHP, Java or Perl; Elixir":         "elixir",
		"No recruiters, Python, Go":            "python go",
		"not a designer but a Go developer":    "but a go developer",
		"I hate PHP and love Rust":             "i and love rust",
		"Anything but Perl":                    "anything",
		"I refuse to touch Perl":               "i",
		"Anti-cheat in C":                      "anti cheat in c",
		"Rust, anti-PHP":                       "rust",
		"Not only Python":                      "only python",
		"Can't live without Vim":               "without vim",
		"When I'm not writing Go I climb":      "when i not writing go i climb",
		"no-code tools in Ruby":                "no code tools in ruby",
		"I can write Zig, and won two prizes":  "i can write zig and won two prizes",
		"A React carousel without jQuery, too": "a react carousel too",
	} {
		var kept []string
		for _, word := range Affirmed(text, Split(nil, text)) {
			kept = append(kept, word.Text)
		}
		if got := strings.Join(kept, " "); got != want {
			t.Errorf("%q affirms %q, want %q", text, got, want)
		}
	}
}
