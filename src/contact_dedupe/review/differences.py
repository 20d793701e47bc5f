"""Lines up two contacts' values, and marks the characters in which they differ.

This only draws the eye. Whether two values agree is for the build to say.
"""

import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise, product

# Stretches of text, each with whether it is marked.
Marked = list[tuple[str, bool]]
# Below this, the letters that two values share are chance, and marking around them is noise.
LEAST_LIKENESS = 0.5
LEAST_WORD_LIKENESS = 0.6
LONGEST_COMPARED = 300


def lined_up(left: Sequence[str], right: Sequence[str], field: str) -> list[tuple[Marked, Marked]]:
    """Each value beside the one that is most like it, the best match first."""
    keys = {value: _keys(value, field) for value in (*left, *right)}
    couples = sorted(
        product(left, right),
        key=lambda couple: -SequenceMatcher(None, keys[couple[0]], keys[couple[1]]).ratio(),
    )
    lines, ones, others = [], list(left), list(right)
    for one, other in couples:
        if one in ones and other in others:
            lines.append(mark(one, other, field))
            ones.remove(one)
            others.remove(other)
    lines += [([(one, False)], []) for one in ones]
    return lines + [([], [(other, False)]) for other in others]


def mark(one: str, other: str, field: str) -> tuple[Marked, Marked]:
    keys = _keys(one, field), _keys(other, field)
    shared: tuple[set[int], set[int]] = set(), set()
    if field == "birth_date" and len(keys[0]) == len(keys[1]):
        blocks = [(at, at, 1) for at, (a, b) in enumerate(zip(*keys, strict=True)) if a == b]
    elif field == "address":
        return _marked_by_word(one, other, keys)
    else:
        matcher = SequenceMatcher(None, *keys, autojunk=False)
        blocks = _telling_blocks(matcher)
    for i, j, size in blocks:
        shared[0].update(range(i, i + size))
        shared[1].update(range(j, j + size))
    return _marked(one, shared[0], field), _marked(other, shared[1], field)


def _marked_by_word(
    one: str, other: str, keys: tuple[list[str], list[str]]
) -> tuple[Marked, Marked]:
    """Word against word, or two streets would seem to share letters here and there."""
    places = _word_places(keys[0]), _word_places(keys[1])
    words = [[tuple(keys[side][at] for at in word) for word in places[side]] for side in (0, 1)]
    shared: tuple[set[int], set[int]] = set(), set()
    stretches = SequenceMatcher(None, words[0], words[1], autojunk=False).get_opcodes()
    for _, i, i_end, j, j_end in stretches:
        for a, b in product(range(i, i_end), range(j, j_end)):
            matcher = SequenceMatcher(None, words[0][a], words[1][b])
            is_taken = shared[0] & {*places[0][a]} or shared[1] & {*places[1][b]}
            if not is_taken and matcher.ratio() >= LEAST_WORD_LIKENESS:
                for in_a, in_b, size in matcher.get_matching_blocks():
                    shared[0].update(places[0][a][in_a : in_a + size])
                    shared[1].update(places[1][b][in_b : in_b + size])
    for side in (0, 1):
        # What stands between two words is marked only to join two marks.
        between = set(range(len(keys[side]))).difference(*places[side])
        for word, following in pairwise(places[side]):
            if not shared[side] & {word[-1], following[0]}:
                between -= set(range(word[-1], following[0]))
        shared[side].update(between)
    return _marked(one, shared[0], "address"), _marked(other, shared[1], "address")


def _word_places(keys: list[str]) -> list[list[int]]:
    runs = groupby(range(len(keys)), key=lambda at: keys[at].isalnum() or len(keys[at]) > 1)
    return [list(run) for is_word, run in runs if is_word]


def _telling_blocks(matcher: "SequenceMatcher[str]") -> list[tuple[int, int, int]]:
    are_alike = matcher.ratio() >= LEAST_LIKENESS
    shortest = 1 if matcher.ratio() > 0.7 else 2 if are_alike else 4
    # A shared beginning tells even if it is one letter, as that may be an initial.
    return [
        (i, j, size)
        for i, j, size in matcher.get_matching_blocks()
        if size >= shortest or i == j == 0
    ]


def _characters(text: str) -> list[str]:
    """An accent stays with its letter, as a mark between them would tear it off."""
    characters: list[str] = []
    for char in text:
        if characters and unicodedata.category(char).startswith("M"):
            characters[-1] += char
        else:
            characters.append(char)
    return characters


def _counts(character: str, field: str) -> bool:
    return field not in ("phone", "birth_date") or character[0].isalnum()


def _keys(text: str, field: str) -> list[str]:
    """The characters that are compared. The rest of a very long value counts as one."""
    keys = [
        unicodedata.normalize("NFC", character).casefold()
        for character in _characters(text)
        if _counts(character, field)
    ]
    rest = "".join(keys[LONGEST_COMPARED:])
    return keys[:LONGEST_COMPARED] + ([rest] if rest else [])


def _marked(text: str, shared: set[int], field: str) -> Marked:
    flags, at = [], 0
    for character in _characters(text):
        counts = _counts(character, field)
        flags.append((character, counts and min(at, LONGEST_COMPARED) not in shared))
        at += counts
    return [
        ("".join(character for character, _ in run), is_marked)
        for is_marked, run in groupby(flags, key=lambda flag: flag[1])
    ]
