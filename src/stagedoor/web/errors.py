"""Turns errors into answers: `{"error": {"code", "message", "fields"}}`."""

import logging

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from stagedoor.domain.errors import InvalidInput, NotFound, Refused, SetupError, StagedoorError, TooFast, TooLarge
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.problems import explain
from stagedoor.language.translations import translate
from stagedoor.web.access import Forbidden, NotSignedIn
from stagedoor.web.context import preferred_language

log = logging.getLogger(__name__)

_STATUSES: dict[type[StagedoorError], int] = {
    NotSignedIn: 401,
    Forbidden: 403,
    NotFound: 404,
    Refused: 409,
    TooLarge: 413,
    InvalidInput: 422,
    TooFast: 429,
    SetupError: 503,
}


class FieldProblem(BaseModel):
    field: str
    message: str


class ErrorDetail(BaseModel):
    code: str
    message: str
    fields: list[FieldProblem] = []


class ErrorAnswer(BaseModel):
    error: ErrorDetail


def status_of(error: StagedoorError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def error_response(request: Request, error: StagedoorError) -> Response:
    language = preferred_language(request)
    problems = error.problems[:100] if isinstance(error, InvalidInput) else ()
    fields = [FieldProblem(field=p.field, message=translate(p.message, language)) for p in problems]
    detail = ErrorDetail(code=error.code, message=translate(error.message, language), fields=fields)
    headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, NotSignedIn) else {}
    if isinstance(error, TooFast):
        headers["Retry-After"] = str(error.retry_after)
    return JSONResponse(ErrorAnswer(error=detail).model_dump(), status_of(error), headers)


def invalid_request(request: Request, error: RequestValidationError) -> InvalidInput:
    body = getattr(request.scope.get("route"), "body_field", None)
    errors = []
    for item in error.errors():
        # The first part says where the field was: body, query or path. In broken JSON the second is an offset.
        whole_body = item["type"] == "json_invalid" or len(item["loc"]) == 1
        errors.append(item | {"loc": item["loc"][:1] if whole_body else item["loc"][1:]})
    return InvalidInput(*explain(errors, body.field_info.annotation if body else None))


def install_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(StagedoorError)
    async def ours(request: Request, error: StagedoorError) -> Response:
        return error_response(request, error)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return error_response(request, invalid_request(request, error))

    @app.exception_handler(HTTPException)
    async def routing(_request: Request, error: HTTPException) -> Response:
        detail = ErrorDetail(code="not_found" if error.status_code == 404 else "bad_request", message=error.detail)
        return JSONResponse(ErrorAnswer(error=detail).model_dump(), error.status_code, error.headers)

    @app.exception_handler(OperationalError)
    async def database_away(request: Request, _error: OperationalError) -> Response:
        log.warning("The database is out of reach")
        return error_response(request, SetupError(Phrase("The database is out of reach. Try again in a moment.")))
