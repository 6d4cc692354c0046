"""Accounts and keys."""

from fastapi import APIRouter

router = APIRouter()
