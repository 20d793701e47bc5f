"""Helpers shared by the tests."""

from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
