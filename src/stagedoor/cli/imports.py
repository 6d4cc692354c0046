"""The imports commands."""

import typer

commands = typer.Typer()
