"""Routes that keep people in charge."""

from fastapi import APIRouter
from pydantic import BaseModel

from stagedoor.domain.conversation import Flag
from stagedoor.domain.fields import Identifier, Strict
from stagedoor.operations import control
from stagedoor.web.access import Admin, Member
from stagedoor.web.api.shapes import FAN, WrittenText
from stagedoor.web.context import CurrentRuntime

router = APIRouter(tags=["people in charge"])


class TeamMessage(Strict):
    text: WrittenText


class Switch(BaseModel):
    stopped: bool


@router.put(FAN + "/takeover", status_code=204)
async def take_over(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier, force: bool = False
) -> None:
    """409 if a colleague holds the chat, unless `force` is true."""
    await control.take_over(runtime, creator, fan, actor.name, force=force)


@router.delete(FAN + "/takeover", status_code=204)
async def hand_back(runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier) -> None:
    await control.hand_back(runtime, creator, fan, actor.name)


@router.post(FAN + "/replies", status_code=204)
async def write_to_fan(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier, body: TeamMessage
) -> None:
    """Send a message as from the team. This takes the chat over."""
    await control.write_to_fan(runtime, creator, fan, body.text, actor.name)


@router.delete(FAN + "/flags/{flag}", status_code=204)
async def lift_flag(runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier, flag: Flag) -> None:
    """409 for `opt_out`, which only the fan can end."""
    await control.lift_flag(runtime, creator, fan, flag, actor.name)


@router.get("/stop")
async def read_switch(runtime: CurrentRuntime, _: Member) -> Switch:
    return Switch(stopped=await control.is_stopped(runtime))


@router.put("/stop", status_code=204)
async def stop_sending(runtime: CurrentRuntime, actor: Admin) -> None:
    await control.stop_sending(runtime, actor.name)


@router.delete("/stop", status_code=204)
async def resume_sending(runtime: CurrentRuntime, actor: Admin) -> None:
    await control.resume_sending(runtime, actor.name)
