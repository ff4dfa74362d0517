package cli

import (
	"strings"
	"testing"
)

func TestBadMailSettingIsNamedAndNotQuoted(t *testing.T) {
	for flags, want := range map[mailFlags]string{
		{SMTPURL: "smtp://user:secret@mail.example"}:                          "set both or neither",
		{From: "devglobe@site.example"}:                                       "set both or neither",
		{SMTPURL: "smtp://user:secret@mail.example", From: "DevGlobe"}:        "DEVGLOBE_MAIL_FROM: ",
		{SMTPURL: "smtp://user:secret%@mail.example", From: "a@site.example"}: "DEVGLOBE_SMTP_URL: ",
	} {
		if _, err := flags.sender(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v: got %v, want %q", flags, err, want)
		}
	}
}
