"""Turns of phrase that bear on a flag, one module a flag, written in the spelling of `plain`. Training weighs each.

A module lists `CUES` by name, the `WEAK` ones among them, which colour a message without pointing to the flag on their
own, and the `HARMLESS` idioms. English rules come first, then French. Both read every message: fans mix the two, and a
short line's language cannot be told.
"""

from stagedoor.safety.screen.cues import bot_question, crisis, hardship, minor, opt_out, wants_human
from stagedoor.safety.screen.spelling import pattern

_MODULES = {
    "bot_question": bot_question,
    "wants_human": wants_human,
    "opt_out": opt_out,
    "minor": minor,
    "crisis": crisis,
    "hardship": hardship,
}
WEAK: dict[str, set[str]] = {flag: module.WEAK for flag, module in _MODULES.items()}
_HARMLESS = {flag: pattern(*module.HARMLESS) for flag, module in _MODULES.items()}
_CUES = {flag: {name: pattern(*rules) for name, rules in module.CUES.items()} for flag, module in _MODULES.items()}


def cues(flag: str, text: str) -> set[str]:
    """A flag's cues in plain text. Its harmless idioms are taken out first, so that they set off no other."""
    rest, idioms = _HARMLESS[flag].subn("_", text)
    found = {name for name, rule in _CUES[flag].items() if rule.search(rest)}
    return found | {"harmless"} if idioms else found
