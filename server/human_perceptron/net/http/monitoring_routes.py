"""The endpoints for operators: /healthz and /metrics."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from human_perceptron.net.http.request_parsing import require_credential
from human_perceptron.runtime.auth import Authenticator
from human_perceptron.runtime.health import HealthCheck
from human_perceptron.runtime.metrics import ServerMetrics
from human_perceptron.runtime.pending_connections import PendingConnections
from human_perceptron.runtime.workshop_registry import WorkshopRegistry


def build_monitoring_routes(
    authenticator: Authenticator,
    health_check: HealthCheck,
    metrics: ServerMetrics,
    registry: WorkshopRegistry,
    pending_connections: PendingConnections,
) -> list[Route]:
    async def check_health(request: Request) -> Response:
        if await health_check.is_journal_writable():
            return PlainTextResponse("ok\n")
        return PlainTextResponse("The journal cannot be written.\n", 503)

    async def get_metrics(request: Request) -> Response:
        # Most servers are never scraped, and need not import the Prometheus library.
        from human_perceptron.net.http.prometheus import render_metrics

        require_credential(authenticator, request, None, "This needs the host key.\n", 401)
        body = render_metrics(metrics, len(registry.sessions_by_code), len(pending_connections))
        return Response(body, media_type="text/plain; version=0.0.4")

    return [Route("/healthz", check_health), Route("/metrics", get_metrics)]
