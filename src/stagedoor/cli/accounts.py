"""The accounts commands."""

import typer

commands = typer.Typer()
