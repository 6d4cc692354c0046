"""Taking a model's reasoning out of its answer."""

import re

_NAMES = (
    r"(?:\w{1,10}:)?"
    r"(?:think|thinking|thoughts?|reasoning|reflection|analysis|scratch_?pad|inner_monologue|r[ée]flexion|raisonnement)"
)
_TAG = re.compile(
    rf"<\s?(?P<angle>/)?\s?{_NAMES}(?:\s[^<>]{{0,100}})?>"
    rf"|\[(?P<square>/)?{_NAMES}\]"
    rf"|◁(?P<triangle>/)?{_NAMES}▷"
    rf"|<\|(?:begin_of|start|(?P<token>end_of|end))_{_NAMES}\|>",
    re.IGNORECASE,
)
_HARMONY_FINAL = re.compile(r"<\|channel\|>\s?final\b[^<]{0,40}(?:<\|constrain\|>[^<]{0,40})?<\|message\|>")
_HARMONY_END = re.compile(r"<\|(?:end|return)\|>")
# What is left of the harmony format once a server has dropped its special tokens.
_BARE_HARMONY_FINAL = "assistantfinal"


def strip_reasoning(raw: str) -> str | None:
    """The answer without its reasoning, or None if the reasoning never ends, so that nothing is safe to use."""
    if "<|channel|>" in raw:
        _, *finals = _HARMONY_FINAL.split(raw)
        if not finals:
            return None
        raw = _HARMONY_END.split(finals[-1])[0]
    raw = raw.rpartition(_BARE_HARMONY_FINAL)[2]

    kept: list[str] = []
    depth = position = 0
    for tag in _TAG.finditer(raw):
        if tag.lastgroup is None:
            if depth == 0:
                kept.append(raw[position : tag.start()])
            depth += 1
        elif depth:
            depth -= 1
        else:
            # Some chat templates open the block themselves, so all that came before was reasoning.
            kept.clear()
        position = tag.end()
    return None if depth else "".join([*kept, raw[position:]]).strip()


def holds_reasoning(text: str) -> bool:
    return bool(_TAG.search(text)) or _BARE_HARMONY_FINAL in text
