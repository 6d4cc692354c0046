"""Every route of the API."""

from fastapi import APIRouter

from stagedoor.web.api import accounts, control, creators, fans, learning, messages, work
from stagedoor.web.errors import ErrorAnswer

router = APIRouter(prefix="/api/v1", responses={"4XX": {"model": ErrorAnswer, "description": "What is wrong"}})
for part in (messages, creators, fans, work, control, learning, accounts):
    router.include_router(part.router)
