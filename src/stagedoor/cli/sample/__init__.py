"""The sample creator, her files and her conversations. All of them are fictional."""

from pathlib import Path

FOLDER = Path(__file__).parent
SAMPLE_ID = "maya"
