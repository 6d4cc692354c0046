"""Facts about a fan."""

from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Chat


async def learn_facts(runtime: Runtime) -> None:
    return


def facts_for_prompt(chat: Chat) -> list[str]:
    return []
