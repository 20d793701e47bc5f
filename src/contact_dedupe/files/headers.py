"""Recognises a header as an input field."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, lru_cache

from contact_dedupe.files.vocabulary import grouped, header_key, header_words, words
from contact_dedupe.workspace.inputs import ADDRESS_FIELDS, FIELDS

NAME_FIELDS = ("first_name", "last_name", "full_name")
IDENTIFYING_FIELDS = (*NAME_FIELDS, "email", "phone", "national_id")
REPEATABLE_FIELDS = ("email", "phone", *ADDRESS_FIELDS)
# Columns that are joined to another, and the field that they then fill.
PARTS = {
    "house_number": "address1",
    "door": "address2",
    "particle": "last_name",
    "second_last_name": "last_name",
}
LONGEST_KEY = 64


class Rank(IntEnum):
    """Of two columns for one field, the higher is read."""

    BY_VALUES = 0
    LAST_RESORT = 1
    FALLBACK = 2
    TRANSLATED = 3
    SOMEONES_ID = 4
    PLAIN = 5
    USERS_CHOICE = 6


@dataclass(frozen=True)
class Meaning:
    """`kind` tells several emails, phones or addresses apart. The main one has none."""

    field: str
    kind: str = ""
    rank: Rank = Rank.PLAIN
    part: str = ""
    is_english: bool = True
    is_unclear: bool = False


@lru_cache(maxsize=10_000)
def recognise(header: str) -> Meaning | None:
    key = header_key(header)
    if len(key) > LONGEST_KEY:
        return None
    readings = [
        (sum(word not in _kinds() for word in (*before, *after)), start - end, meaning)
        for start in range(len(key))
        for before in _split(key[:start])
        for end in range(start + 1, len(key) + 1)
        if (alias := _aliases().get(key[start:end]))
        for after in _split(key[end:])
        if (meaning := _qualified(alias, before, after))
    ]
    return min(readings, key=lambda reading: reading[:2])[2] if readings else None


def hint(header: str) -> str | None:
    """The field of the longest alias among a header's words, whatever else it says."""
    said = header_words(header)[:LONGEST_KEY]
    runs = ["".join(said[a:b]) for a in range(len(said)) for b in range(a + 1, len(said) + 1)]
    found = [run for run in runs if run in _aliases()]
    return _aliases()[max(found, key=len)].field if found else None


def is_own(header: str) -> bool:
    """Whether it names no more than the contact or a kind: "Volunteer", "Home 2"."""
    return names_person(header) or names_kind(header)


def names_titles(header: str) -> bool:
    meaning = recognise(header)
    is_prefix = bool(meaning and (meaning.field, meaning.rank) == ("gender", Rank.FALLBACK))
    return is_prefix or header_key(header).removeprefix("cnbio") in words("titles")


def names_person(header: str) -> bool:
    return _consists_of(header, words("person_words", "people"))


def names_kind(header: str) -> bool:
    return _consists_of(header, _kinds()) and not _consists_of(header, words("people"))


def _consists_of(header: str, telling: Iterable[str]) -> bool:
    """Whether it has one of these words, and only such others as may stand around an alias."""
    key = header_key(header)
    return len(key) <= LONGEST_KEY and any(
        set(split).intersection(telling) for split in _split(key)
    )


def _qualified(alias: Meaning, before: list[str], after: list[str]) -> Meaning | None:
    """What an alias means between these words, or None if they do not go with it."""
    people = words("person_words", "people")
    # "Last Contact" is a date, but "Nom du contact" is a name.
    if people & set(after) and alias.is_english and alias.field not in ("contact_id", "email"):
        return None
    around = {*before, *after}
    if around & words("links") and around <= words("links"):
        return None
    if around & people - words("person_words"):
        # A "Lead Source" is a campaign, not the system that the record came from.
        is_login = "user" in around and alias.field == "full_name"
        if is_login or alias.field in ("source", "tenant_id", "keep_priority"):
            return None
        alias = replace(alias, rank=min(alias.rank, Rank.LAST_RESORT))
    elif around & people and alias.field == "contact_id":
        alias = replace(alias, rank=min(alias.rank, Rank.SOMEONES_ID))
    before, after = (
        [w for w in side if w not in people | words("links")] for side in (before, after)
    )
    if not (before or after):
        return alias
    if alias.field in REPEATABLE_FIELDS:
        return _of_a_kind(alias, before, after)
    # A shop's "Billing Name" or "Default Address Company", and a form's "Name (First)".
    rest = {_kinds().get(word, word) for word in (*before, *after)}
    is_billed = rest - words("address_words") == {"billing"} or rest == {"", "address"}
    if (is_billed and alias.field in (*NAME_FIELDS, "organization")) or (
        before == ["name"] and not after and alias.field.endswith("_name")
    ):
        return replace(alias, rank=Rank.LAST_RESORT)
    return None


def _of_a_kind(alias: Meaning, before: list[str], after: list[str]) -> Meaning | None:
    is_address = alias.field in ADDRESS_FIELDS
    fillers = words("address_words") if is_address else words("address_words", "value_words")
    around = [*before, *after]
    if not all(word in _kinds() or word in fillers or word.isdigit() for word in around):
        return None
    if is_address and (lines := [word for word in after if word.isdigit()]):
        # After a street, a number counts its lines: "Address 3" is not a third address.
        if alias.field != "address1" or alias.part or lines not in (["1"], ["2"]):
            return None
        alias = replace(alias, field=f"address{lines[0]}")
        around = [*before, *(word for word in after if word not in lines)]
    kinds = sorted({_kinds()[word] for word in around if word in _kinds()})
    if is_address and not kinds and fillers & set(around):
        kinds = ["address"]
    number = "".join(word.removeprefix("0") for word in around if word.isdigit())
    return replace(alias, kind="".join(kinds) + number, is_unclear=False)


def _split(text: str) -> Iterator[list[str]]:
    """Each way to read the text as words that may stand around an alias."""
    if not text:
        yield []
        return
    number = re.match(r"\d+", text)
    firsts = [number[0]] if number and len(number[0]) <= 3 else []
    firsts += [text[:end] for end in range(len(text), 0, -1) if text[:end] in _surrounding_words()]
    for first in firsts:
        yield from ([first, *rest] for rest in _split(text[len(first) :]))


@cache
def _surrounding_words() -> frozenset[str]:
    lists = ("person_words", "people", "address_words", "value_words", "links")
    return words(*lists) | {*_kinds(), "name"}


@cache
def _kinds() -> dict[str, str]:
    return {word: kind for word, kind, _ in grouped("kinds")}


@cache
def _aliases() -> dict[str, Meaning]:
    aliases = {}
    for section, rank in (
        ("unclear", Rank.FALLBACK),
        ("last_resorts", Rank.LAST_RESORT),
        ("fallbacks", Rank.FALLBACK),
        ("fields", Rank.PLAIN),
    ):
        for alias, field, is_english in grouped(section):
            is_unclear = section == "unclear"
            aliases[alias] = Meaning(
                field,
                "",
                rank if is_english else min(rank, Rank.TRANSLATED),
                "",
                is_english,
                is_unclear,
            )
    for alias, part, is_english in grouped("parts"):
        aliases[alias] = Meaning(PARTS[part], part=part, is_english=is_english)
    return aliases | {header_key(field): Meaning(field) for field in FIELDS}
