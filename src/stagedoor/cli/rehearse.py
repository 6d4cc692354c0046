"""`stagedoor rehearse`."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def rehearse(
    file: Annotated[Path | None, typer.Argument(help="Scenes in YAML. Left out, the shipped suite is played.")] = None,
    creator: Annotated[str | None, typer.Option(help="A creator's id or YAML file, instead of the script's.")] = None,
    engine: Annotated[list[str] | None, typer.Option(help="v1 or v2. Give both to compare them.")] = None,
    model: Annotated[list[str] | None, typer.Option(help="A model for every agent. Repeat it to compare.")] = None,
    base_url: Annotated[str | None, typer.Option(help="The OpenAI-compatible server of --model.")] = None,
    output: Annotated[str, typer.Option(help="How --model gives JSON: auto, tool, native or prompted.")] = "auto",
    only: Annotated[str, typer.Option(help="Play the scenes whose name holds this text.")] = "",
    parallel: Annotated[int, typer.Option(min=1, max=16, help="Scenes played at once.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print every reply and trace, as JSON.")] = False,
) -> None:
    """Play scripted conversations and check what comes of them. Reaches no fan and stores nothing."""
    import os

    from stagedoor.cli.rehearse_report import print_json, print_report
    from stagedoor.cli.rehearse_run import open_script, play
    from stagedoor.cli.running import run
    from stagedoor.operations.rehearsal import named_models

    script = open_script(file, creator, only)
    models = named_models(model or (), base_url, os.environ.get("STAGEDOOR_REHEARSAL_KEY") or None, output)
    results = run(play(script, engine or (), models, parallel))
    (print_json if as_json else print_report)(results)
    if any(result.passed < result.total for result in results):
        raise typer.Exit(1)
