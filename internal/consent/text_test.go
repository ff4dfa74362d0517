package consent

import (
	"slices"
	"testing"
)

func TestLinesShowAllThatIsThere(t *testing.T) {
	for text, want := range map[string][]string{
		"one\r\n\n\u3164\n two\u2028three": {"one", "two", "three"},
		"pay\u202etxt.exe\u2066":           {"paytxt.exe"},
		"far\u2800\u2800\u3164 \x1baway":   {"far away"},
		"\u200b\u200d\ufe0f":               nil,
		"می\u200cخواهم 👩\u200d💻":           {"می\u200cخواهم 👩\u200d💻"},
	} {
		if got := Lines(text); !slices.Equal(got, want) {
			t.Errorf("%+q is shown as %+q, want %+q", text, got, want)
		}
	}
}

func TestProjectsDifferInMoreThanCaseAndSpaces(t *testing.T) {
	for other, same := range map[string]bool{"STRASSE 9": true, "stra\u200bße\u00a09": true, "Ｓtraße9": true, "Straße 8": false} {
		if (projectKey("Straße 9") == projectKey(other)) != same {
			t.Errorf("%q is the same project: %t", other, !same)
		}
	}
}

func TestReplyTo(t *testing.T) {
	for _, good := range []string{"https://example.org/jobs?id=1", "HTTPS://example.org", "mailto:a+b@example.org", "mailto:a@example.org?subject=Hi%20there"} {
		if err := CheckReplyTo(good); err != nil {
			t.Errorf("%q: %v", good, err)
		}
	}
	for _, bad := range []string{
		"http://example.org", "javascript:alert(1)", "a@example.org", "https://", "https:example.org", "mailto:", "mailto:nobody",
		"https://github.com@example.org", "https://ex\u0430mple.org", "https://example.org/a b", "mailto:a@example.org\r\nBcc:b@example.org",
	} {
		if CheckReplyTo(bad) == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}
