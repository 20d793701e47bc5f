"""What a value looks like. This only tells columns apart: dbt judges and cleans the values."""

import csv
import re
from functools import cache

from contact_dedupe.files.vocabulary import header_key
from contact_dedupe.workspace.dbt_project import package_folder

# Google's mark between two values in one cell.
SEVERAL = " ::: "
EMAIL = r"[^@\s;,:<>()]+@[^@\s;,:<>()]+\.[^@\s;,:<>()]+"
LONGEST_VALUE = 255

_DATE = re.compile(
    r"(?:(\d{4})[-/.]\d\d?[-/.]\d\d?"
    r"|(?:\d\d?[-/.]\d\d?[-/.]|\d\d?\.?[ -][^\W\d]{3,9}\.?[ -]|[^\W\d]{3,9}\.? \d\d?,? )"
    r"(\d{4}|\d\d))([ T].*)?"
)
_DIALLED = re.compile(r"'?(\+?[\d\s()./-]+)((x|ext\.?) ?\d+)?", re.IGNORECASE)
_SPELT_AS_PHONE = re.compile(r"[+(]\d.*|0\d+[ ./-]+\d.*|(1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4}\s*")
_OTHER_NUMBER = re.compile(r"\d{3}-\d\d-\d{4}|\d{5}-\d{3,4}|\d+\.\d+|(\d{3}\.){2}\d{3}-\d\d")
_BARE_PHONE = re.compile(r"1?[2-9]\d\d[2-9]\d{6}|0[1-9]\d{7,9}|\d{2,3}( \d{2,4}){2,}")
_POSTCODE = re.compile(
    r"\d{5}-\d{3,4}|\d{4}-\d{3}|\d{4} ?[A-Z]{2}"
    r"|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d",
    re.IGNORECASE,
)


def emails_in(text: str) -> set[str]:
    return set(re.findall(EMAIL, text[:LONGEST_VALUE].lower())) if "@" in text else set()


def is_email(text: str) -> bool:
    return bool(emails_in(text)) and not re.sub(rf"{EMAIL}|[\s;,:]", "", text[:LONGEST_VALUE])


def is_phone(text: str) -> bool:
    """Spelt as only phones are."""
    return bool(_SPELT_AS_PHONE.fullmatch(_dialled(text, 9)))


def may_be_phone(text: str) -> bool:
    return is_phone(text) or bool(_BARE_PHONE.fullmatch(_dialled(text, 8)))


def has_digits_of_phone(text: str) -> bool:
    return bool(_dialled(text, 7))


def _dialled(text: str, fewest_digits: int) -> str:
    found = _DIALLED.fullmatch(text.partition(SEVERAL)[0])
    if not found or _DATE.fullmatch(text) or _OTHER_NUMBER.fullmatch(text):
        return ""
    return found[1] if fewest_digits <= sum(map(str.isdigit, found[1])) <= 15 else ""


def is_postcode(text: str) -> bool:
    """Spelt as only postcodes are."""
    return bool(_POSTCODE.fullmatch(text))


def may_be_postcode(text: str) -> bool:
    return is_postcode(text) or (text.isdigit() and len(text) in (4, 5))


def year_of(text: str) -> int | None:
    """Of a date, as it is written: 1980 or 80."""
    found = _DATE.fullmatch(text)
    return int(found[1] or found[2]) if found else None


def may_be_name(text: str) -> bool:
    return len(text.split()) <= 6 and bool(re.fullmatch(r"[^\W\d_][^\d@:/_#=]{0,60}", text))


def is_firm(text: str) -> bool:
    return not listed("legal_form").isdisjoint(words_of(text)[1:][-1:])


def words_of(text: str) -> list[str]:
    return [
        key for word in re.split(r"[\s,.-]+", text[:LONGEST_VALUE]) if (key := header_key(word))
    ]


@cache
def listed(*lists: str) -> frozenset[str]:
    """The words of these lists of the seed dedupe_words."""
    return frozenset(header_key(row["word"]) for row in seed("words") if row["list"] in lists)


@cache
def common_names(kind: str) -> frozenset[str]:
    names = {row["name"] for row in seed("common_names") if row["kind"] == kind}
    if kind == "first":
        names |= {row["name"] for row in seed("nicknames")}
    return frozenset(names)


def seed(name: str) -> list[dict[str, str]]:
    (path,) = package_folder().glob(f"seeds/*/dedupe_{name}.csv")
    with path.open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream))
