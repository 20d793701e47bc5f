"""What each column's header means, seen beside the other headers and the column's own values."""

from dataclasses import replace

from contact_dedupe.files.cells import Cells
from contact_dedupe.files.headers import NAME_FIELDS, Meaning, Rank, recognise
from contact_dedupe.files.options import IGNORE
from contact_dedupe.files.sample import VARIED, Sample
from contact_dedupe.files.shapes import listed
from contact_dedupe.files.vocabulary import header_key, words
from contact_dedupe.wording import quoted

YES_OR_NO = {"t", "f", "true", "false", "y", "n", "yes", "no", "x", "0", "1"}
DAYS = {f"{day:0{width}}" for day in range(1, 32) for width in (1, 2)}


def read_headers(cells: Cells, sample: Sample, filled: set[int]) -> dict[int, Meaning]:
    meanings = {
        position: meaning
        for position, header in enumerate(cells.headers)
        if (header.strip() or position in filled)
        and (meaning := cells.file.meaning_of(header, position))
    }
    is_translated = any(not (it.is_english or it.is_unclear) for it in meanings.values())
    meanings = {
        position: meaning
        for position, meaning in meanings.items()
        if (is_translated or not meaning.is_unclear)
        and not _is_belied(meaning, sample.values(position))
    }
    _complete_name(meanings, sample, filled)
    _refuse_two_people(cells, meanings, sample, filled)
    sure = {
        meaning.field
        for position, meaning in meanings.items()
        if meaning.rank > Rank.LAST_RESORT and position in filled and not meaning.part
    }
    if "full_name" in sure or {"first_name", "last_name"} <= sure:
        sure |= set(NAME_FIELDS)
    return {
        position: meaning
        for position, meaning in meanings.items()
        if meaning.rank > Rank.LAST_RESORT or meaning.field not in sure
    }


def _is_belied(meaning: Meaning, values: list[str]) -> bool:
    if meaning.rank == Rank.USERS_CHOICE or not values:
        return False
    # "Mobile" may say whether a gift was made from one, and a shop's "Name" may be #1001.
    if meaning.field == "email" and all(map(str.isdigit, values)):
        return True
    if meaning.field in ("email", "phone"):
        is_staffs = meaning.rank == Rank.LAST_RESORT and len(set(values)) < VARIED * len(values)
        return is_staffs or {value.lower() for value in values} <= YES_OR_NO
    # "Birth Day" may stand beside "Birth Month".
    if meaning.field == "birth_date":
        return set(values) <= DAYS
    if meaning.field == "full_name" and meaning.rank <= Rank.FALLBACK:
        return all(value.startswith("#") or value.isdigit() for value in values)
    return False


def _complete_name(meanings: dict[int, Meaning], sample: Sample, filled: set[int]) -> None:
    """Beside Vorname, Name is the last name. Beside Apellidos, Nombre is the first."""
    halves = {
        meaning.field: position
        for position, meaning in sorted(meanings.items(), key=lambda each: each[1].rank)
        if meaning.field in ("first_name", "last_name") and position in filled and not meaning.part
    }
    if len(halves) != 1:
        return
    ((name, half),) = halves.items()
    for position, meaning in meanings.items():
        is_vague = meaning.rank == min(Rank.FALLBACK, meanings[half].rank)
        if meaning.field == "full_name" and is_vague and not sample.repeats(half, position):
            missing = "last_name" if name == "first_name" else "first_name"
            meanings[position] = replace(meaning, field=missing)


def _refuse_two_people(
    cells: Cells, meanings: dict[int, Meaning], sample: Sample, filled: set[int]
) -> None:
    """Read by "Contact Name", the rows of two students would be duplicates of their parent."""
    names = {at: it for at, it in meanings.items() if it.field in NAME_FIELDS and at in filled}
    halves = {it.field: at for at, it in names.items() if it.rank == Rank.LAST_RESORT}
    sure = [at for at, it in names.items() if it.rank > Rank.LAST_RESORT]
    if len(sure) != 1 or not {"first_name", "last_name"} <= halves.keys():
        return
    (whole,), first = sure, halves["first_name"]
    is_vague = names[whole].field == "full_name" and names[whole].rank == Rank.FALLBACK
    if is_vague and not sample.repeats(first, whole):
        keep, ignore = (
            cells.file.column_flag(cells.headers, whole, target) for target in ("full_name", IGNORE)
        )
        raise cells.file.error(
            f"{quoted(cells.headers[whole])} and {quoted(cells.headers[first])} name different "
            f"people. If a row stands for the former, add {keep}; if for the latter, {ignore}."
        )


def label_columns(headers: list[str]) -> dict[int, int]:
    """For "Phone 1 - Value" and the like, the column that says what each value is."""
    keys = list(map(header_key, headers))
    endings = {"", *words("value_words", "address_words")}
    pairs = {}
    for label, key in enumerate(keys):
        for stem in (key.removesuffix(word) for word in words("label_words") if key.endswith(word)):
            # "Contact Type" describes the contact, and not "Contact Phone".
            if recognise(stem) or any(map(str.isdigit, stem)):
                for position, other in enumerate(keys):
                    if other.startswith(stem) and other.removeprefix(stem) in endings:
                        pairs[position] = label
    return pairs


def gender_of(text: str) -> str | None:
    """The seed's list that has this word, to tell a column of titles from one of jobs."""
    lists = ("male_title", "female_title", "male", "female")
    return next((name for name in lists if header_key(text) in listed(name)), None)
