package telemetry

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
)

// Metrics are the server's Prometheus metrics. Every label value comes from the protocol or from schemas/.
type Metrics struct {
	registry  *prometheus.Registry
	calls     *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

// NewMetrics returns the metrics of calls, the Go runtime and the process.
func NewMetrics() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return &Metrics{
		registry: registry,
		calls: promauto.With(registry).NewCounterVec(prometheus.CounterOpts{
			Name: "devglobe_calls_total",
			Help: "Finished calls.",
		}, []string{"method", "name", "outcome", "error_code"}),
		durations: promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
			Name:    "devglobe_call_duration_seconds",
			Help:    "The time that calls took.",
			Buckets: prometheus.ExponentialBuckets(0.0001, 4, 10),
		}, []string{"method", "name"}),
	}
}

// Gauge adds a metric that is read at each scrape.
func (m *Metrics) Gauge(name, help string, read func() float64) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, read)
}

// Counter is [Metrics.Gauge] for a figure that only grows.
func (m *Metrics) Counter(name, help string, read func() float64) {
	promauto.With(m.registry).NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, read)
}

// Handler serves the metrics at /metrics.
func (m *Metrics) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	return routes
}

func (m *Metrics) count(event dispatch.Event) {
	m.calls.WithLabelValues(event.Method, event.Name, event.Outcome(), string(event.ErrorCode)).Inc()
	m.durations.WithLabelValues(event.Method, event.Name).Observe(event.Duration.Seconds())
}
