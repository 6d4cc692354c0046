"""The console's routes."""

from fastapi import FastAPI


def install_console(app: FastAPI) -> None:
    return
