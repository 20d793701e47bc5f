"""Invent a CRM with known duplicates: `python -m contact_dedupe.synthetic --help`.

The people are random, but an email or phone number may happen to be someone's. Never contact one.
"""

from contact_dedupe.synthetic.dataset import write_dataset

__all__ = ["write_dataset"]
