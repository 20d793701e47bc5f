"""Carries the merge queue out in a CRM. docs/merge.md states what it guarantees."""
