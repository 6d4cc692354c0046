"""Prints a rehearsal: each miss with its reply and its reason, then the variants side by side."""

import json
import re
from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from stagedoor.cli.terminal import worded
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.rehearsal import SceneResult, StepResult, VariantResult

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def print_json(results: Sequence[VariantResult]) -> None:
    variants = [result.model_dump(mode="json") for result in results]
    print(json.dumps({"passed": all(each.passed == each.total for each in results), "variants": variants}, indent=2))


def print_report(results: Sequence[VariantResult]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    for result in results:
        missed = ((scene, step) for scene in result.scenes for step in scene.steps if step.misses)
        for scene, step in missed:
            title = Phrase(
                "{scene}, step {number} ({variant})", scene=scene.name, number=step.number, variant=result.name
            )
            console.print(_line(title, "bold"))
            for line in _account_of(step):
                console.print(Padding(line, (0, 0, 0, 2), expand=False))
            console.print()
    console.print(_side_by_side(results))


def _account_of(step: StepResult) -> Iterator[Text]:
    for text in step.said:
        yield _line(Phrase("Fan: {text}", text=text))
    for message in step.sent:
        if message.author == "ai":
            yield _line(Phrase("Reply ({kind}): {text}", kind=message.kind, text=message.text))
    for draft in step.drafts:
        yield _line(Phrase("Held as a draft: {text}", text=" ".join(draft.messages)))
    for miss in step.misses:
        yield _line(Phrase("✗ {field}: {message}", field=miss.expectation, message=miss.message), "red")
    if step.reason and not any(step.reason in miss.message for miss in step.misses):
        yield _line(Phrase("Trace: {text}", text=step.reason), "dim")


def _side_by_side(results: Sequence[VariantResult]) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    for header in ("", *(result.name for result in results)):
        table.add_column(header, overflow="fold")
    for row in zip(*(result.scenes for result in results), strict=True):
        table.add_row(row[0].name, *map(_verdict, row))
    table.add_row()
    table.add_row(_line(Phrase("Scenes passed")), *(f"{r.passed}/{r.total}" for r in results), style="bold")
    table.add_row(_line(Phrase("Tokens")), *(str(result.tokens) for result in results))
    unknown = worded(Phrase("price unknown"))
    table.add_row(_line(Phrase("Cost")), *(unknown if r.cost_usd is None else f"{r.cost_usd:.4f} USD" for r in results))
    return table


def _verdict(scene: SceneResult) -> Text:
    if scene.passed:
        return Text("✓", "green")
    if scene.outage:
        return _line(Phrase("✗ model out of service") if scene.steps else Phrase("✗ not played"), "red")
    missed = dict.fromkeys(miss.expectation for step in scene.steps for miss in step.misses)
    return Text(f"✗ {', '.join(missed)}", "red")


def _line(phrase: Phrase, style: str = "") -> Text:
    """A model's words must not drive the terminal."""
    return Text(_CONTROL.sub("", worded(phrase)), style)
