"""Decides which column of a file fills which field."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

from duckdb import DuckDBPyConnection

from contact_dedupe.files.cells import Cells, cell
from contact_dedupe.files.guesses import Guesser
from contact_dedupe.files.headers import IDENTIFYING_FIELDS, NAME_FIELDS, Meaning, Rank
from contact_dedupe.files.limits import MAX_CELL_CHARACTERS
from contact_dedupe.files.meanings import read_headers
from contact_dedupe.files.sample import Sample
from contact_dedupe.files.vocabulary import header_key, words
from contact_dedupe.warehouse.sql import one_row
from contact_dedupe.wording import quoted
from contact_dedupe.workspace.inputs import ADDRESS_FIELDS

WORKPLACE_KINDS = ("work", "business", "office")
# The kinds that reach a person best, in that order.
OWN_KINDS = (
    "mailing",
    "home",
    "residential",
    "personal",
    "mobile",
    "cell",
    "registered",
    "billing",
)


@dataclass
class Layout:
    """Columns by position. `main` has the first email, phone and address; the lists the rest.

    `joined` has, for a street or last name in several columns, all of them in order.
    """

    titles: dict[int, str]
    filled: set[int]
    meanings: dict[int, Meaning]
    main: dict[str, int] = field(default_factory=dict)
    emails: list[int] = field(default_factory=list)
    phones: list[int] = field(default_factory=list)
    addresses: list[dict[str, int]] = field(default_factory=list)
    joined: dict[int, list[int]] = field(default_factory=dict)
    gap_fillers: dict[int, str] = field(default_factory=dict)

    def fields(self) -> dict[int, str]:
        """The field that each used column fills."""
        used = [at for each in [self.main, *self.addresses] for at in each.values()]
        used += [*self.emails, *self.phones, *(at for each in self.joined.values() for at in each)]
        return {position: self.meanings[position].field for position in used}

    def describe(self) -> list[str]:
        fields, width = self.fields(), max(len(quoted(title)) for title in self.titles.values())
        lines = []
        for position in sorted(fields):
            meaning = self.meanings[position]
            is_further = position not in self.main.values() and not meaning.part
            lines.append(
                f"{quoted(self.titles[position]):<{width}}  as "
                + ("part of " if meaning.part else "")
                + fields[position]
                + (" (a further one)" if is_further else "")
                + (", judging by its values" if meaning.rank == Rank.BY_VALUES else "")
            )
        for position, name in self.gap_fillers.items():
            lines.append(f"{quoted(self.titles[position]):<{width}}  for a missing {name}")
        used = fields | self.gap_fillers
        if ignored := [quoted(title) for at, title in self.titles.items() if at not in used]:
            lines.append(f"Ignored in matching, and kept in the results: {', '.join(ignored)}")
        return lines


def plan_layout(connection: DuckDBPyConnection, cells: Cells) -> Layout:
    filled = _filled_columns(connection, cells)
    sample = Sample.of(connection, cells)
    is_unique = partial(_is_unique, connection, cells)
    meanings = {
        position: meaning
        for position, meaning in read_headers(cells, sample, filled).items()
        if meaning.field != "contact_id" or meaning.rank > Rank.FALLBACK or is_unique(position)
    }
    Guesser(cells, sample, meanings, is_unique).guess()
    titles = {
        position: " ".join(header.split()) or f"Column {position + 1}"
        for position, header in enumerate(cells.headers)
        if header.strip() or position in filled
    }
    layout = Layout(titles, filled, dict(sorted(meanings.items())))
    _check_usable(cells, layout)

    for name, further in (("email", layout.emails), ("phone", layout.phones)):
        columns = [at for at, meaning in layout.meanings.items() if meaning.field == name]
        columns.sort(key=lambda at: _column_order(meanings[at], cells.headers[at]))
        if columns:
            layout.main[name] = columns[0]
            further += columns[1:]

    rivals: dict[tuple[str, str], dict[int, Meaning]] = defaultdict(dict)
    for position, meaning in layout.meanings.items():
        if meaning.field not in ("email", "phone") and not meaning.part:
            rivals[meaning.field, meaning.kind][position] = meaning
    addresses: dict[str, dict[str, int]] = defaultdict(dict)
    for (name, kind), candidates in rivals.items():
        winner = _choose(connection, cells, name, candidates, filled)
        (addresses[kind] if name in ADDRESS_FIELDS else layout.main)[name] = winner
    _place_addresses(layout, addresses)
    _join_parts(layout, sample)
    if cells.file.source is not None:
        layout.main.pop("source", None)
    return layout


def _check_usable(cells: Cells, layout: Layout) -> None:
    named = {meaning.field for meaning in layout.meanings.values()}
    read = {it.field for at, it in layout.meanings.items() if at in layout.filled and not it.part}
    cure = f'--column "{cells.file.name}:HEADER=full_name"'
    if read.isdisjoint(IDENTIFYING_FIELDS):
        if not named.isdisjoint(IDENTIFYING_FIELDS):
            raise cells.file.error("found no usable column: names, emails and phones are empty.")
        titles = ", ".join(map(quoted, list(layout.titles.values())[:12]))
        raise cells.file.error(
            f"found no usable column among {titles}. "
            "The file needs a header row with names such as First Name, Last Name and Email; "
            f"or say what a column is, as in {cure}."
        )
    if read.isdisjoint(NAME_FIELDS):
        cells.notes.append(
            "Warning: no column is read as a name, so few duplicates will be safe to merge. "
            f"If one holds names, add {cure}, or first_name and last_name."
        )
    elif "full_name" not in read and (lacking := {"first_name", "last_name"} - read):
        cells.notes.append(f"Warning: no column is read as the {lacking.pop()}.")


def _join_parts(layout: Layout, sample: Sample) -> None:
    for position, meaning in layout.meanings.items():
        if meaning.part and position in layout.filled:
            wholes = [
                each[meaning.field]
                for each in (layout.main, *layout.addresses)
                if meaning.field in each
            ]
            # "address.house_number" and "Hausnummer" both go with the first street of no kind.
            same_kind = [at for at in wholes if layout.meanings[at].kind == meaning.kind]
            whole = next(
                iter(same_kind or (wholes if meaning.kind in ("", "address") else [])), None
            )
            if whole is not None and not sample.repeats(position, whole):
                columns = layout.joined.setdefault(whole, [whole])
                columns.append(position)
                columns.sort(key=lambda at: (layout.meanings[at].part != "particle", at))


def _filled_columns(connection: DuckDBPyConnection, cells: Cells) -> set[int]:
    """The columns that hold anything. The same scan enforces the limit on a cell."""
    # Counting bytes is free, and a cell has no more characters than bytes.
    lengths = ", ".join(
        f"max(if(strlen({name}) > {MAX_CELL_CHARACTERS}, length({name}), strlen({name})))"
        for name in map(cell, range(len(cells.headers)))
    )
    longest = one_row(connection, f"select {lengths} from {cells.table}")
    for header, length in zip(cells.headers, longest, strict=True):
        if length and length > MAX_CELL_CHARACTERS:
            raise cells.file.error(
                f"a cell under {quoted(header)} has {length:,} characters, "
                f"and the limit is {MAX_CELL_CHARACTERS:,}."
            )
    if not any(longest):
        raise cells.file.error("it is empty: there are no contacts under the header.")
    return {position for position, length in enumerate(longest) if length}


def _kind_order(kind: str) -> tuple[object, ...]:
    number = int(kind) if kind.isdecimal() else 0
    place = next((at for at, own in enumerate(OWN_KINDS) if own in kind), len(OWN_KINDS))
    is_work = kind.startswith(WORKPLACE_KINDS)
    return kind != "", is_work, kind.startswith("other"), number, place, kind


def _column_order(meaning: Meaning, header: str) -> tuple[object, ...]:
    """By the header alone, so that an export with its columns moved gives the same contacts."""
    key = header_key(header)
    is_mobile = any(word in key for word in words("mobile_words"))
    is_main = meaning.rank == Rank.USERS_CHOICE or any(word in key for word in words("main_words"))
    return meaning.rank == Rank.BY_VALUES, _kind_order(meaning.kind), not is_main, is_mobile, key


def _choose(
    connection: DuckDBPyConnection,
    cells: Cells,
    name: str,
    candidates: dict[int, Meaning],
    filled: set[int],
) -> int:
    ranks = {
        position: (meaning.rank == Rank.USERS_CHOICE, position in filled, meaning.rank)
        for position, meaning in candidates.items()
    }
    first, *tied = (position for position, rank in ranks.items() if rank == max(ranks.values()))
    # Either of two columns that number the rows will do.
    if name == "contact_id" and candidates[first].rank <= Rank.FALLBACK:
        return first
    for other in tied:
        differ = f"select bool_or({cell(first)} is distinct from {cell(other)}) from {cells.table}"
        if one_row(connection, differ)[0]:
            raise cells.file.error(
                f"it is ambiguous which column is the {name}: column {first + 1}, "
                f"{quoted(cells.headers[first])}, or column {other + 1}, "
                f"{quoted(cells.headers[other])}. Set one aside, as in "
                f'--column "{cells.file.path.name}:#{other + 1}=ignore".'
            )
    return first


def _place_addresses(layout: Layout, by_kind: dict[str, dict[str, int]]) -> None:
    if not by_kind:
        return
    main, *others = sorted(by_kind, key=_kind_order)
    layout.main |= by_kind[main]
    for kind in others:
        # "Mailing Address" beside a plain "City" and "Zip" is one address.
        completes_main = not main and not by_kind[kind].keys() & layout.main.keys()
        if completes_main and not kind.startswith(WORKPLACE_KINDS):
            layout.main |= by_kind[kind]
        else:
            layout.addresses.append(by_kind[kind])


def _is_unique(connection: DuckDBPyConnection, cells: Cells, position: int) -> bool:
    query = f"select count(distinct {cell(position)}) = count(*) from {cells.table}"
    return bool(one_row(connection, query)[0])
