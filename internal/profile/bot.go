package profile

import (
	"slices"
	"strings"
)

// Many bots are ordinary accounts. A bare "bot" at the end is no sign, as in Talbot, so a few that are everywhere are named.
var (
	botEndings = []string{"[bot]", "-bot", "_bot", "-robot", "_robot"}
	botLogins  = []string{
		"actions-user", "bors", "codecov-io", "dependabot", "dependabot-preview", "github-actions", "gitter-badger",
		"greenkeeper", "imgbot", "imgbotapp", "renovate", "renovatebot", "web-flow",
	}
)

// IsBotLogin reports whether a login alone shows that it is a program's.
func IsBotLogin(login string) bool {
	login = LoginKey(login)
	return slices.Contains(botLogins, login) || slices.ContainsFunc(botEndings, func(ending string) bool { return strings.HasSuffix(login, ending) })
}

// isBot is false for a profile that somebody has claimed, whatever its login.
func (d *Document) isBot() bool { return IsBotLogin(d.Login) && !valueOf(d.Claimed) }
