"""The first-run guide, which also adds each later creator, and its one-key step on its own."""

from typing import TypeVar

from fastapi import APIRouter, Request, Response

from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.problems import parse
from stagedoor.jobs.runtime import Runtime
from stagedoor.language.translations import translate
from stagedoor.operations.first_run import FirstRun, ModelChoice, create_creator, set_every_agent
from stagedoor.web.console.admin.forms import Data, Form, Typed
from stagedoor.web.console.admin.menu import SETTINGS, PathCreator, address, guard, settings_page
from stagedoor.web.console.admin.playground_pages import OpenPlaygrounds
from stagedoor.web.console.admin.sections.agents import AGENTS
from stagedoor.web.console.admin.sections.guide import EVERY_AGENT, guide_form, models_form
from stagedoor.web.console.pages import redirect, render, zone_of
from stagedoor.web.console.session import ConsoleLanguage, SignedIn, language_of
from stagedoor.web.console.templating import path_to
from stagedoor.web.context import CurrentRuntime

Answers = TypeVar("Answers", bound=ModelChoice)

router = APIRouter(dependencies=guard(EVERY_AGENT))


@router.get("/setup")
async def guide_page(request: Request, runtime: CurrentRuntime, language: ConsoleLanguage) -> Response:
    form = guide_form(has_default=_has_default(runtime))
    question = translate(Phrase("What kind of content do you make?"), language)
    values = form.show({"language": language, "timezone": str(zone_of(request)), "question": question}, language)
    return render(request, "admin/setup.html", form=form, values=values, errors={})


@router.post("/setup")
async def finish_guide(
    request: Request, runtime: CurrentRuntime, actor: SignedIn, playgrounds: OpenPlaygrounds
) -> Response:
    form = guide_form(has_default=_has_default(runtime))
    typed = form.read(await request.form(), actor)
    try:
        answers = _answers(request, FirstRun, form, typed)
        creator = await create_creator(runtime, answers, actor.name)
    except InvalidInput as error:
        errors = form.place(error.problems)
        return render(request, "admin/setup.html", status_code=422, form=form, values=typed, errors=errors)
    (await playgrounds.open(actor.name, creator)).say(answers.question)
    return redirect(request, path_to("creators", creator.id, "playground") + "?guide=true")


@router.get(f"{SETTINGS}/{EVERY_AGENT.slug}")
async def every_agent_page(request: Request, runtime: CurrentRuntime, stored: PathCreator) -> Response:
    form = models_form(has_default=_has_default(runtime))
    values = form.show({}, language_of(request))
    return settings_page(request, "every_agent", stored, EVERY_AGENT, form=form, values=values, errors={})


@router.post(f"{SETTINGS}/{EVERY_AGENT.slug}")
async def save_every_agent(request: Request, runtime: CurrentRuntime, actor: SignedIn, stored: PathCreator) -> Response:
    form = models_form(has_default=_has_default(runtime))
    typed = form.read(await request.form(), actor)
    try:
        await set_every_agent(runtime, stored.id, _answers(request, ModelChoice, form, typed), actor.name)
    except InvalidInput as error:
        errors = form.place(error.problems)
        return settings_page(
            request, "every_agent", stored, EVERY_AGENT, status_code=422, form=form, values=typed, errors=errors
        )
    return redirect(request, address(stored.id, AGENTS), Phrase("Every agent is set up."))


def _has_default(runtime: Runtime) -> bool:
    return not runtime.settings.default_model.is_builtin


def _answers(request: Request, model: type[Answers], form: Form, typed: Typed) -> Answers:
    """What was typed under another choice is out of sight, so it must not count."""
    data: Data = {}
    in_sight = Form([group for group in form.groups if group.only_for in ("", typed.get("source"))])
    in_sight.apply(typed, data, language_of(request))
    return parse(model, data)
