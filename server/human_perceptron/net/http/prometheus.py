"""Conversion of the server's counters to the Prometheus text format."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from prometheus_client import CollectorRegistry, Metric, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from human_perceptron.runtime.metrics import COMMIT_BUCKETS_SECONDS, ServerMetrics


def _build_labelled_counter(
    name: str, description: str, label: str, counts_by_label_value: Mapping[str, int]
) -> Metric:
    family = CounterMetricFamily(name, description, labels=[label])
    for label_value, count in sorted(counts_by_label_value.items()):
        family.add_metric([label_value], count)
    return family


class _MetricsCollector(Collector):
    """The metrics of one scrape. Their names and labels are a released interface."""

    def __init__(self, metrics: ServerMetrics, workshop_count: int, pending_connection_count: int) -> None:
        self._metrics = metrics
        self._workshop_count = workshop_count
        self._pending_connection_count = pending_connection_count

    def collect(self) -> Iterator[Metric]:
        metrics = self._metrics
        yield GaugeMetricFamily("perceptron_workshops", "Workshops in memory.", self._workshop_count)
        yield GaugeMetricFamily(
            "perceptron_links", "Links that are open, bots' included.", metrics.connection_count
        )
        yield GaugeMetricFamily(
            "perceptron_ungreeted", "Connections that have not said hello.", self._pending_connection_count
        )
        yield _build_labelled_counter(
            "perceptron_hellos", "Links that said hello.", "transport", metrics.hellos_by_transport
        )
        yield CounterMetricFamily("perceptron_requests", "Requests received.", metrics.request_count)
        yield _build_labelled_counter(
            "perceptron_refusals", "Requests and hellos refused.", "code", metrics.refusals_by_code
        )
        yield _build_labelled_counter(
            "perceptron_auth_failures", "Host keys and tokens refused.", "code", metrics.auth_failures_by_code
        )
        yield CounterMetricFamily("perceptron_rows", "Rows written to the journal.", metrics.row_count)
        yield CounterMetricFamily(
            "perceptron_failed_commits", "Writes that failed.", metrics.failed_commit_count
        )
        yield CounterMetricFamily("perceptron_faults", "Workshops dropped after a bug.", metrics.fault_count)
        upper_bounds = [*map(str, COMMIT_BUCKETS_SECONDS), "+Inf"]
        buckets = list(zip(upper_bounds, accumulate(metrics.commits_by_bucket), strict=True))
        yield HistogramMetricFamily(
            "perceptron_commit_seconds", "Time to reach the disk.", buckets, metrics.total_commit_seconds
        )


def render_metrics(metrics: ServerMetrics, workshop_count: int, pending_connection_count: int) -> bytes:
    """Return the body of /metrics: the arguments, and the standard metrics of the process."""
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_MetricsCollector(metrics, workshop_count, pending_connection_count))
    return generate_latest(registry)
