"""The questions that most often found no answer."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from stagedoor.domain.phrase import Phrase
from stagedoor.operations import questions
from stagedoor.web.console.admin.menu import SETTINGS, PathCreator, settings_page
from stagedoor.web.console.admin.sections.content import QUESTIONS
from stagedoor.web.console.pages import render
from stagedoor.web.console.session import SignedIn
from stagedoor.web.context import CurrentRuntime

router = APIRouter(prefix=f"{SETTINGS}/{QUESTIONS.slug}")


@router.get("")
async def questions_page(request: Request, runtime: CurrentRuntime, stored: PathCreator) -> Response:
    found = await questions.unanswered_questions(runtime, stored.id)
    return settings_page(request, "questions", stored, QUESTIONS, questions=found)


@router.post("/{question}/answer")
async def answer(
    request: Request,
    runtime: CurrentRuntime,
    actor: SignedIn,
    stored: PathCreator,
    question: str,
    say: Annotated[str, Form()] = "",
) -> Response:
    kept = await questions.answer_question(runtime, stored.id, question, say.replace("\r\n", "\n"), actor.name)
    passed = Phrase("Saved as the reply to “{question}”.", question=kept.when[0])
    return render(request, "admin/verdict.html", problem=None, passed=passed)


@router.post("/{question}/dismiss")
async def dismiss(
    request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator, question: str
) -> Response:
    await questions.dismiss_question(runtime, stored.id, question, actor.name)
    return render(request, "admin/verdict.html", problem=None, passed=Phrase("Set aside."))
