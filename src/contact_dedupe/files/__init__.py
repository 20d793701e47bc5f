"""Reads exported files into the input tables of a workspace."""
