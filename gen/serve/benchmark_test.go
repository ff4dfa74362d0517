package serve

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type figure struct {
	Label string `json:"label"`
	Value int    `json:"value"`
}

type person struct {
	Login     string    `json:"login"`
	URL       string    `json:"profileUrl"`
	Score     float64   `json:"score"`
	Countries []string  `json:"countries"`
	Reasons   []string  `json:"whyMatched"`
	Figures   []figure  `json:"publicEvidence"`
	UpdatedAt time.Time `json:"updatedAt"`
	Note      string    `json:"methodologyDisclaimer"`
}

type people struct {
	Results []person `json:"results"`
}

// BenchmarkCall serves one reply of about 13 KB through the dispatcher and
// through the SDK's typed tools, in turns, and reports the ratio of their times.
func BenchmarkCall(b *testing.B) {
	reply := &people{}
	for range 12 {
		reply.Results = append(reply.Results, person{
			Login: "example-login", URL: "https://example.com/developer/example-login", Score: 61.25, Countries: []string{"DE"},
			Reasons:   []string{"Top language is TypeScript, with 62% of public work", "Owns example/library, with 1,204 stars"},
			Figures:   []figure{{"GitHub stars", 1840}, {"Public commits", 9120}, {"GitHub followers", 311}},
			UpdatedAt: time.Date(2030, 1, 31, 9, 0, 0, 0, time.UTC),
			Note:      "Scores compare public activity; they are neither hiring advice nor a measure of a person.",
		})
	}
	ours := newServer(b, Config{CallsPerMinute: NoLimit, Tools: newTools(b, func(context.Context, query) (*people, error) { return reply, nil })})
	typed := mcp.NewServer(&mcp.Implementation{Name: "bench"}, nil)
	mcp.AddTool(typed, &mcp.Tool{Name: "find"}, func(context.Context, *mcp.CallToolRequest, query) (*mcp.CallToolResult, *people, error) {
		return nil, reply, nil
	})

	handlers := []http.Handler{ours, stockHandler(typed)}
	var spent [2]time.Duration
	for b.Loop() {
		for i, handler := range handlers {
			start := time.Now()
			response := send(handler, http.MethodPost, "/mcp", toolCall(1, `"arguments":{"text":"TypeScript maintainers"},`+modernMeta), modernHeaders...)
			spent[i] += time.Since(start)
			if size := response.Body.Len(); size < 12_000 || size > 14_000 {
				b.Fatalf("a reply of %d bytes: %.200s", size, response.Body)
			}
		}
	}
	b.ReportMetric(float64(spent[0].Microseconds())/float64(b.N), "µs/dispatch")
	b.ReportMetric(float64(spent[1].Microseconds())/float64(b.N), "µs/stock")
	b.ReportMetric(float64(spent[0])/float64(spent[1]), "dispatch/stock")
}
