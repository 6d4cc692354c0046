"""The console's routes."""

from fastapi import APIRouter, Depends, FastAPI
from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles

from stagedoor.web.console import account, alerts, fan_card, inbox, live, replying, sign_in, team
from stagedoor.web.console.admin import routes as admin
from stagedoor.web.console.errors import install_error_pages
from stagedoor.web.console.session import signed_in
from stagedoor.web.console.templating import STATIC_FOLDERS

router = APIRouter(include_in_schema=False)
router.include_router(sign_in.router, prefix="/console")
# Asked for here, so that a page which forgets to ask is still closed to strangers.
for part in (inbox, live, replying, fan_card, alerts, account, team, admin):
    router.include_router(part.router, prefix="/console", dependencies=[Depends(signed_in)])


@router.get("/")
async def home() -> RedirectResponse:
    return RedirectResponse("/console")


def install_console(app: FastAPI) -> None:
    install_error_pages(app)
    app.include_router(router)
    files = StaticFiles()
    files.all_directories = list(STATIC_FOLDERS)
    app.mount("/console/static", files)
