"""The screen: reads every incoming fan message, on local models only, and raises flags."""

from stagedoor.safety.screen.keywords import asks_to_start_again
from stagedoor.safety.screen.reading import Screening, load, screen

__all__ = ["Screening", "asks_to_start_again", "load", "screen"]
