"""Find before create. These names are public, and docs/find.md describes them."""

from contact_dedupe.find.contact import Address, Contact
from contact_dedupe.find.everyaction import EveryActionPeople
from contact_dedupe.find.finder import Finder
from contact_dedupe.find.results import (
    ClaimTimeoutError,
    Match,
    Resolution,
    SourcePausedError,
    UnrecordedContactError,
)

__all__ = [
    "Address",
    "ClaimTimeoutError",
    "Contact",
    "EveryActionPeople",
    "Finder",
    "Match",
    "Resolution",
    "SourcePausedError",
    "UnrecordedContactError",
]
