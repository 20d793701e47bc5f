"""Backs up, restores and erases from what a build cannot make again."""
