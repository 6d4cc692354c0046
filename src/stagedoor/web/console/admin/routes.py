"""The routes of the settings, the guide, the playground and the dashboard."""

from fastapi import APIRouter

from stagedoor.web.console.admin import (
    channel_pages,
    dashboard_pages,
    file_pages,
    form_pages,
    guide_pages,
    import_pages,
    list_pages,
    overview_pages,
    playground_pages,
    question_pages,
)

router = APIRouter()

# The lists come last, as they take whatever follows their own address for an entry.
for part in (
    overview_pages,
    guide_pages,
    form_pages,
    channel_pages,
    file_pages,
    import_pages,
    question_pages,
    playground_pages,
    dashboard_pages,
    list_pages,
):
    router.include_router(part.router)
