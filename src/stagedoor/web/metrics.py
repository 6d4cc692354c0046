"""Prometheus metrics."""

from dataclasses import dataclass

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import Metric

from stagedoor.operations.metrics import read_metrics
from stagedoor.web.access import Admin
from stagedoor.web.context import CurrentRuntime

router = APIRouter(tags=["health"])


@dataclass
class _Collected:
    metrics: list[Metric]

    def collect(self) -> list[Metric]:
        return self.metrics


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def metrics(runtime: CurrentRuntime, _: Admin) -> Response:
    """For the whole installation, whichever process answers."""
    return Response(generate_latest(_Collected(await read_metrics(runtime))), media_type=CONTENT_TYPE_PLAIN_0_0_4)
