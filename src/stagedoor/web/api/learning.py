"""Facts, corrections and imports."""

from fastapi import APIRouter

router = APIRouter()
