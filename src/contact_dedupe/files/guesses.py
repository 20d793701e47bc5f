"""Reads columns by their values where the headers do not tell, and asks where that is unsure."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from statistics import median

from contact_dedupe.files import shapes
from contact_dedupe.files.cells import Cells
from contact_dedupe.files.headers import (
    NAME_FIELDS,
    Meaning,
    Rank,
    hint,
    is_own,
    names_kind,
    names_person,
    names_titles,
)
from contact_dedupe.files.meanings import gender_of, label_columns
from contact_dedupe.files.options import IGNORE
from contact_dedupe.files.sample import VARIED, Row, Sample
from contact_dedupe.files.vocabulary import header_key, header_words, mentions, words
from contact_dedupe.wording import quoted
from contact_dedupe.workspace.inputs import ADDRESS_FIELDS

MOST = 0.8
# The seeds know only common names, so this share of known ones makes a column of names.
SOME = 0.3
# Dates of gifts and of joining are younger. Birth dates of adults are at least as old.
UNSURE_MEDIAN_AGE = 20
SURE_MEDIAN_AGE = 30
SURE_OLDEST_AGE = 55
TITLES = ("title", "title_or_name", "male_title", "female_title", "male")
OTHER_HALF = {"first": "last", "last": "first"}
_DIGITS = re.compile("[0-9]{1,18}")


class Guesser:
    """Adds to `meanings`, and to the file's notes."""

    def __init__(
        self,
        cells: Cells,
        sample: Sample,
        meanings: dict[int, Meaning],
        is_unique: Callable[[int], bool],
    ) -> None:
        self._cells, self._sample, self._meanings = cells, sample, meanings
        self._is_unique = is_unique
        self._headers = cells.headers
        self._labels = label_columns(cells.headers)
        self._questions: list[str] = []
        self._asked: set[str] = set()
        self._open = [
            position
            for position, header in enumerate(cells.headers)
            if position not in meanings
            and sample.values(position)
            and not cells.file.choice_for(header, position)
        ]

    def guess(self) -> None:
        self._emails()
        self._phones()
        self._what_tells_relatives_apart()
        self._titles()
        self._birth_dates()
        self._streets()
        self._postcodes()
        self._names()
        self._ids()
        if self._questions:
            questions = "\n".join(self._questions)
            raise self._cells.file.error(f"it is unclear what some columns hold.\n{questions}")

    def _emails(self) -> None:
        def is_either(value: str) -> bool:
            return shapes.is_email(value) or shapes.may_be_phone(value)

        def has_unread_email(value: str, row: Row) -> bool:
            read = (shapes.emails_in(row[at] or "") for at in self._read_as("email", "phone"))
            return bool(shapes.emails_in(value).difference(*read))

        holders = [at for at in self._open if self._sample.share(at, shapes.emails_in) >= SOME]
        pure: list[int] = []
        for at in self._own(holders):
            is_copy = any(self._sample.repeats(at, earlier) for earlier in pure)
            if self._sample.share(at, shapes.is_email) >= MOST:
                pure += [] if is_copy else [at]
            elif self._sample.share(at, is_either) >= MOST:
                # Emails are picked out of any column of phones.
                self._settle_details("phone", [at])
        self._settle_details("email", pure)
        for at in holders:
            if at in self._open and self._sample.row_share(at, has_unread_email) >= SOME:
                self._warn(at, "email", "emails")

    def _phones(self) -> None:
        sure: list[int] = []
        unsure: list[int] = []
        for at in self._own(self._open):
            header = self._headers[at]
            is_told = hint(header) == "phone" or at in self._labels
            test = shapes.has_digits_of_phone if is_told else shapes.is_phone
            if self._mostly(at, test):
                sure.append(at)
            elif self._mostly(at, shapes.may_be_phone) and not self._counts_up(at):
                is_spelt = self._sample.share(at, shapes.is_phone) >= SOME
                (sure if is_spelt or is_own(header) else unsure).append(at)
        sure = [at for at in sure if not self._repeats(at, "phone")]
        self._settle_details("phone", sure)
        for at in sure:
            if at in self._open:
                self._warn(at, "phone", "phones")
        if not self._read_as("phone"):
            self._ask("phone", [at for at in unsure if not self._names_an_id(at, "number")])

    def _settle_details(self, field: str, columns: list[int]) -> None:
        """A further email under an unknown header may be anyone's, so it is not read."""
        had_one = bool(self._read_as(field))
        columns = [at for at in columns if self._sample.variety(at) >= VARIED]
        is_theirs = names_kind if had_one else is_own
        own = [at for at in columns if is_theirs(self._headers[at]) or self._has_own_labels(at)]
        for at in own:
            self._take(at, field)
        if not (had_one or own):
            self._settle(field, columns)

    def _what_tells_relatives_apart(self) -> None:
        def is_suffix(value: str) -> bool:
            return header_key(value) in shapes.listed("suffix", "suffix_or_name")

        def is_answer(value: str) -> bool:
            return gender_of(value) in ("male", "female")

        def names_a_woman(value: str) -> bool:
            key = header_key(value)
            return gender_of(value) == "female" and (len(key) > 1 or key == "f")

        def is_unit(value: str) -> bool:
            first, *rest = shapes.words_of(value) or [""]
            return first in shapes.listed("unit_designator") and len(rest) == 1

        # Each needs a value that no column of grades or sizes would have.
        for field, test, proof in (
            ("suffix", is_suffix, lambda value: header_key(value).startswith("j")),
            ("gender", is_answer, names_a_woman),
            ("address2", is_unit, lambda value: header_key(value).startswith(("ap", "flat"))),
        ):
            for at in self._own(self._open):
                if (
                    not self._read_as(field)
                    and self._mostly(at, test)
                    and self._sample.share(at, proof)
                ):
                    self._take(at, field)

    def _titles(self) -> None:
        genders = self._read_as("gender")
        # Outlook fills its Gender with "Unspecified".
        if any(
            self._meanings[at].rank == Rank.USERS_CHOICE
            or len(set(values := self._sample.values(at))) > 1
            or gender_of(values[0])
            for at in genders
        ):
            return

        def is_title(value: str) -> bool:
            return set(shapes.words_of(value)[:1]) <= shapes.listed(*TITLES) and len(value) < 20

        found = []
        for at in self._own(self._open):
            lists = {gender_of(value) for value in self._sample.values(at)}
            titles = lists & {"male_title", "female_title"}
            is_told = names_titles(self._headers[at])
            if len(titles) >= 2 - is_told and self._sample.share(at, is_title) > 0.5:
                found.append(at)
        # "Title 2" is a spouse's.
        if found := [at for at in found if names_titles(self._headers[at])] or found:
            for at in genders:
                del self._meanings[at]
            self._take(max(found, key=lambda at: self._sample.share(at, gender_of)), "gender")

    def _birth_dates(self) -> None:
        if self._read_as("birth_date"):
            return
        sure: list[int] = []
        unsure: list[int] = []
        for at in self._own(self._open):
            years = [shapes.year_of(value) for value in self._sample.values(at)]
            ages = [(date.today().year - year) % 100 for year in years if year is not None]
            if len(ages) < MOST * len(years):
                continue
            is_varied = self._sample.variety(at) >= VARIED
            is_old = median(ages) >= SURE_MEDIAN_AGE and max(ages) >= SURE_OLDEST_AGE
            is_past = all(year is None or year <= date.today().year for year in years)
            if mentions(self._headers[at], "birth_words") or (is_old and is_varied and is_past):
                sure.append(at)
            elif median(ages) >= UNSURE_MEDIAN_AGE and is_varied and is_past:
                unsure.append(at)
        self._settle("birth_date", sure, unsure)

    def _streets(self) -> None:
        def is_street(value: str) -> bool:
            types = shapes.listed("common_street_type")
            return value[0].isdigit() and not types.isdisjoint(shapes.words_of(value)[2:])

        if not self._read_as("address1"):
            columns = [at for at in self._own(self._open) if self._sample.variety(at) >= VARIED]
            self._settle("address1", [at for at in columns if self._mostly(at, is_street)])
        for street in self._read_as("address1"):
            if self._sample.share(street, re.compile(r"\d").search) < SOME:
                for at in {street - 1, street + 1} & set(self._open):
                    if header_key(self._headers[at]) in {"n", *words("id_words")} - {"id"}:
                        self._take(at, "address1", self._meanings[street].kind, "house_number")

    def _postcodes(self) -> None:
        if self._read_as("zip"):
            return
        sure: list[int] = []
        unsure: list[int] = []
        address = self._read_as(*ADDRESS_FIELDS)
        for at in self._own(self._open):
            if self._mostly(at, shapes.may_be_postcode) and not self._counts_up(at):
                is_beside = any(abs(at - other) == 1 for other in address)
                is_five = self._mostly(at, lambda value: len(value) >= 5)
                if hint(self._headers[at]) == "zip" or (
                    self._sample.share(at, shapes.is_postcode) >= SOME
                ):
                    sure.append(at)
                elif is_five and not self._names_an_id(at, "code"):
                    has_zeros = any(value[0] == "0" for value in self._sample.values(at))
                    (sure if is_beside or has_zeros else unsure).append(at)
        self._settle("zip", sure)
        # Many numbers have five digits, and a postcode alone decides little.
        for at in [] if sure else unsure:
            self._warn(at, "zip", "what may be postcodes")

    def _names(self) -> None:
        if self._read_as("full_name") or all(map(self._read_as, ("first_name", "last_name"))):
            return
        had_half = bool(self._read_as(*NAME_FIELDS))
        columns = [
            at
            for at in self._own(self._open)
            if self._mostly(at, shapes.may_be_name)
            and (self._sample.variety(at) >= VARIED or self._is_known(at, "first", "last"))
            and hint(self._headers[at]) in (None, *NAME_FIELDS)
            and not self._repeats(at, *NAME_FIELDS)
            and self._sample.share(at, shapes.is_firm) < SOME
        ]
        whole = [at for at in columns if self._mostly(at, lambda value: len(value.split()) > 1)]
        if not had_half:
            self._settle("full_name", self._likeliest(whole, "full_name", "first"))
        if self._read_as("full_name") or "full_name" in self._asked:
            return
        for field, kind in (("first_name", "first"), ("last_name", "last")):
            if not self._read_as(field):
                rest = [at for at in columns if at in self._open]
                self._settle(field, self._likeliest(rest, field, kind))
        halves = self._read_as(*NAME_FIELDS)
        rest = [at for at in columns if at in self._open]
        if not halves:
            self._ask("first_name", [at for at in rest if self._is_echoed(at)][:1])
            self._ask("last_name", [at for at in rest if at in self._open and self._is_echoed(at)])
        if not (halves or self._asked.intersection(NAME_FIELDS)):
            told = [at for at in rest if at in whole or names_person(self._headers[at])]
            self._ask("full_name", told)
        elif halves and not had_half and not self._read_as("last_name"):
            self._ask("last_name", [at for at in rest if abs(at - halves[0]) == 1][-1:])

    def _likeliest(self, columns: list[int], field: str, kind: str) -> list[int]:
        """Those with the most signs of holding the contacts' names, if they have any."""

        def signs(at: int) -> int:
            header, is_known = self._headers[at], self._is_known(at, kind)
            is_told, is_echoed = hint(header) == field, self._is_echoed(at)
            if field == "full_name":
                return (is_told or names_person(header)) + is_echoed + is_known
            # An email has either half, so it speaks for the likelier one, or the one that is left.
            is_likelier = self._known_share(at, kind) > 2 * self._known_share(at, OTHER_HALF[kind])
            is_left = bool(self._read_as(*NAME_FIELDS))
            return is_told + (is_likelier and is_known) + (is_echoed and (is_likelier or is_left))

        found = {at: signs(at) for at in columns}
        return [at for at, count in found.items() if count and count == max(found.values())]

    def _ids(self) -> None:
        if self._read_as("contact_id"):
            return
        people = words("person_words", "people")
        for at in self._own(self._open):
            key = header_key(self._headers[at])
            owners = {key.removesuffix(word) for word in words("id_words") if key.endswith(word)}
            owners |= {
                key.removeprefix(word + link)
                for word in words("id_words")
                for link in ("", *words("links"))
                if key.startswith(word + link)
            }
            is_persons = any(len(o) > 2 and p.startswith(o) for o in owners for p in people)
            # Rows are numbered under a bare "#", and such numbers shift.
            is_row_number = "" in owners and self._mostly(
                at, lambda value: _DIGITS.fullmatch(value) and int(value) <= self._sample.count
            )
            if (
                (is_persons or (at == 0 and self._names_an_id(at) and not is_row_number))
                and self._mostly(at, re.compile(r"\S*\d\S*").fullmatch)
                and self._is_unique(at)
            ):
                self._take(at, "contact_id")
                return

    def _settle(self, field: str, sure: list[int], unsure: Sequence[int] = ()) -> None:
        if len(sure) == 1:
            self._take(sure[0], field)
        else:
            self._ask(field, sure or unsure)

    def _take(self, position: int, field: str, kind: str = "", part: str = "") -> None:
        self._meanings[position] = Meaning(field, kind, Rank.BY_VALUES, part)
        self._open.remove(position)

    def _ask(self, field: str, columns: Sequence[int]) -> None:
        for position in columns:
            self._open.remove(position)
            self._asked.add(field)
            self._questions.append(
                f"  {self._shown(position)} may be the {field}. If it is, add "
                f"{self._flag(position, field)}; if not, {self._flag(position, IGNORE)}."
            )

    def _warn(self, position: int, field: str, content: str) -> None:
        self._open.remove(position)
        self._cells.notes.append(
            f"Warning: {self._shown(position)} holds {content}, and is not matched on. If they "
            f"are the contacts' own, add {self._flag(position, field)}; "
            f"if not, {self._flag(position, IGNORE)}."
        )

    def _shown(self, position: int) -> str:
        title = quoted(self._headers[position]) if self._headers[position].strip() else ""
        example = quoted(min(self._sample.values(position)))
        return f"{title or f'Column {position + 1}'}, with values like {example},"

    def _flag(self, position: int, target: str) -> str:
        return self._cells.file.column_flag(self._headers, position, target)

    def _own(self, columns: list[int]) -> list[int]:
        return [at for at in columns if is_own(self._headers[at]) or not self._is_others(at)]

    def _is_others(self, position: int) -> bool:
        return mentions(self._headers[position], "other_people", "other_things")

    def _has_own_labels(self, position: int) -> bool:
        def names_a_detail(label: str) -> bool:
            return is_own(label) or hint(label) in ("email", "phone")

        label = self._labels.get(position)
        return label is not None and self._sample.share(label, names_a_detail) > 0.5

    def _read_as(self, *fields: str) -> list[int]:
        return [
            position
            for position, meaning in self._meanings.items()
            if meaning.field in fields and not meaning.part and self._sample.values(position)
        ]

    def _repeats(self, position: int, *fields: str) -> bool:
        return any(self._sample.repeats(other, position) for other in self._read_as(*fields))

    def _mostly(self, position: int, test: Callable[[str], object]) -> bool:
        return self._sample.share(position, test) >= MOST

    def _counts_up(self, position: int) -> bool:
        """Like running numbers: all different, and few gaps between them."""
        values = self._sample.values(position)
        if self._sample.variety(position) < 1 or not all(map(_DIGITS.fullmatch, values)):
            return False
        numbers = list(map(int, values))
        return len(numbers) > 1 and max(numbers) - min(numbers) < 2 * self._sample.count

    def _names_an_id(self, position: int, *except_for: str) -> bool:
        return bool(set(header_words(self._headers[position])) & words("id_words") - {*except_for})

    def _is_echoed(self, position: int) -> bool:
        """Whether its words recur in the usernames of the same rows."""
        emails, echoes = self._read_as("email"), []
        for value, row in self._sample.filled(position):
            if name := header_key(" ".join((row[at] or "").partition("@")[0] for at in emails)):
                echoes.append(any(len(it) > 2 and it in name for it in shapes.words_of(value)))
        return sum(echoes) >= max(SOME * len(echoes), 1)

    def _known_share(self, position: int, kind: str) -> float:
        names = shapes.common_names(kind)
        return self._sample.share(position, lambda v: not names.isdisjoint(shapes.words_of(v)))

    def _is_known(self, position: int, *kinds: str) -> bool:
        return any(self._known_share(position, kind) >= SOME for kind in kinds)
