"""Phrases shared by messages."""

LONGEST_QUOTE = 60


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def quoted(text: str) -> str:
    """A user's text, short and free of anything that a terminal would obey."""
    shown = "".join(char if char.isprintable() else " " for char in text[:LONGEST_QUOTE])
    return f'"{shown}{"..." if len(text) > LONGEST_QUOTE else ""}"'
