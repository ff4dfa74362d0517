package handlers

// An imported profile may be far larger than any that GitHub allows. All of it is searched, but a reply shows this much.
const (
	longestLabel     = 255 // characters of a name, a location or a topic
	longestText      = 500 // characters of a bio, a description or a reason
	mostTopics       = 20  // of a repository
	mostLanguages    = 50
	mostRepositories = 50
)

// clip shortens a text to a number of characters, and marks the cut.
func clip(text string, length int) string {
	count := 0
	for at := range text {
		if count++; count > length {
			return text[:at] + "…"
		}
	}
	return text
}

func clipEach(texts []string, length int) []string {
	clipped := make([]string, len(texts))
	for i, text := range texts {
		clipped[i] = clip(text, length)
	}
	return clipped
}

func atMost[T any](items []T, count int) []T { return items[:min(len(items), count)] }
