"""The rehearse commands."""

import typer

commands = typer.Typer()
