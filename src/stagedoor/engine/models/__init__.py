"""Reaching language models. Provider libraries are imported when a model first needs them."""

from stagedoor.engine.models.connections import close
from stagedoor.engine.models.faults import ModelFault
from stagedoor.engine.models.probe import probe
from stagedoor.engine.models.settings import check_settings

__all__ = ["ModelFault", "check_settings", "close", "probe"]
