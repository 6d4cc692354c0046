"""The chat commands."""

import typer

commands = typer.Typer()
