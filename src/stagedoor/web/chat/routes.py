"""The chat page's routes."""

from fastapi import FastAPI


def install_chat(app: FastAPI) -> None:
    return
