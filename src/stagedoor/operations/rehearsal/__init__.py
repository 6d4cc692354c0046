"""Scripted conversations with a copy of a creator, on a simulated clock. They reach no fan and leave nothing behind."""

from pathlib import Path

from stagedoor.operations.rehearsal.performance import rehearse
from stagedoor.operations.rehearsal.results import SceneResult, StepResult, VariantResult
from stagedoor.operations.rehearsal.script import Scene, Script, read_script
from stagedoor.operations.rehearsal.variants import Variant, named_models, variants_of

__all__ = [
    "SUITE",
    "Scene",
    "SceneResult",
    "Script",
    "StepResult",
    "Variant",
    "VariantResult",
    "named_models",
    "read_script",
    "rehearse",
    "variants_of",
]

SUITE = Path(__file__).with_name("suite.yaml")
"""The hard cases, written for the sample creator."""
