"""The dashboard and its export."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from stagedoor.operations.dashboard import Report, as_csv, report
from stagedoor.web.access import require_creator
from stagedoor.web.console.admin.charts import charts
from stagedoor.web.console.pages import HEADERS, render
from stagedoor.web.console.session import ConsoleLanguage, CurrentWorkplace
from stagedoor.web.context import CurrentRuntime

router = APIRouter()

PERIODS = (7, 30, 90)


async def _report(
    runtime: CurrentRuntime, workplace: CurrentWorkplace, of: str = "", days: Annotated[int, Query(ge=1, le=366)] = 30
) -> Report:
    require_creator(workplace.actor, of or None)
    return await report(runtime, [creator for creator in workplace.creators if of in ("", creator.id)], days)


AskedReport = Annotated[Report, Depends(_report)]


@router.get("/dashboard")
async def dashboard_page(request: Request, figures: AskedReport, language: ConsoleLanguage, of: str = "") -> Response:
    drawn = await asyncio.to_thread(charts, figures, language)
    return render(request, "admin/dashboard.html", charts=drawn, of=of, days=len(figures.days), periods=PERIODS)


@router.get("/dashboard.csv")
async def export(figures: AskedReport, language: ConsoleLanguage) -> Response:
    download = {"Content-Disposition": f'attachment; filename="stagedoor-{figures.days[-1].isoformat()}.csv"'}
    return Response(await asyncio.to_thread(as_csv, figures, language), 200, HEADERS | download, "text/csv")
