package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func (b tab) tickLabel(label string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.Search(fmt.Sprintf(`//label[normalize-space() = %q]/input`, label))))
}

func TestCorrectionsOnAPhoneInTwoTabs(t *testing.T) {
	first := openTab(t)
	env := []string{newStore(t)}
	long := strings.Repeat("unbroken", 12)
	record := `{"login":"ada","githubId":1,"claimed":true,"location":"Rome","topLanguage":"PHP",` +
		`"languages":[{"name":"PHP","percent":60},{"name":"Go","percent":40}],"soUserId":5,` +
		`"topRepos":[{"name":"shop","language":"PHP"},{"name":"toy","language":"Go"},{"name":"` + long + `","language":"Go"}]}`
	importLines(t, env, record)
	server := serve(t, env)
	first.do(chromedp.EmulateViewport(320, 640))
	first.open(signInLink(t, env, server.URL, "ada"))
	first.press("main", "Sign in")
	second := first.another()
	second.open(server.URL + "/account")

	first.toFront()
	first.do(chromedp.Click(chromedp.CSS("#corrections summary")))
	first.tickLabel("ada/toy")
	first.write("location", "Trastevere, ")
	first.press("main", "Save corrections")
	if evaluate[bool](first, "document.documentElement.scrollWidth > innerWidth") {
		t.Error("the page is wider than the phone")
	}

	second.toFront()
	second.tickLabel("PHP")
	second.press("main", "Save corrections")
	second.expect("Left out with PHP.", "Not confirmed yet.")

	// Another store gets the corrections with the export, and keeps them through the first file.
	copied := []string{newStore(t)}
	importLines(t, copied, run(t, env, "export"))
	importLines(t, copied, record)
	for _, site := range []string{server.URL, serve(t, copied).URL} {
		first.toFront()
		first.open(site + "/developer/ada")
		first.expect("Trastevere, Rome", long)
		for _, text := range []string{"PHP", "shop", "toy"} {
			if strings.Contains(evaluate[string](first, "document.querySelector('main').innerText"), text) {
				t.Errorf("%s still shows %s", site, text)
			}
		}
	}
}
