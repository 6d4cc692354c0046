"""Limits on size and rate."""

from fastapi import FastAPI


def install_limits(app: FastAPI) -> None:
    return
