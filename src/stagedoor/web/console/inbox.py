"""The inbox."""

from fastapi import APIRouter, Request, Response

from stagedoor.web.console.pages import redirect, render
from stagedoor.web.console.session import CurrentWorkplace

router = APIRouter()


@router.get("")
async def inbox_page(request: Request, workplace: CurrentWorkplace) -> Response:
    if workplace.actor.is_admin and not workplace.creators:
        return redirect(request, "/console/setup")
    return render(request, "base.html")
