"""The routes of the settings pages."""

from fastapi import APIRouter

router = APIRouter()
