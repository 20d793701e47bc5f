"""A contact as its source gave it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from datetime import date
from difflib import get_close_matches
from itertools import zip_longest
from typing import Any, Self

from contact_dedupe.errors import DedupeError
from contact_dedupe.wording import quoted

MAX_FURTHER_VALUES = 50
LISTS = ("emails", "phones", "addresses")


@dataclass(frozen=True, kw_only=True)
class Address:
    address1: str | None = None
    address2: str | None = None
    city: str | None = None
    state: str | None = None
    zip: str | None = None
    country: str | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            if field.name not in LISTS:
                object.__setattr__(self, field.name, as_text(field.name, getattr(self, field.name)))

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """From a row under the input's column names. Any other key is an error."""
        if not isinstance(values, Mapping):
            raise DedupeError(f"Expected fields and their values, not {type(values).__name__}.")
        known = [field.name for field in fields(cls)]
        for name in values:
            if name not in known:
                close = get_close_matches(str(name).lower(), known, n=1)
                hint = f"Did you mean {close[0]}?" if close else f"Use {', '.join(known)}."
                raise DedupeError(f"{quoted(str(name))} is not a field. {hint}")
        return cls(**values)


@dataclass(frozen=True, kw_only=True)
class Contact(Address):
    """The input's columns. `contact_id` is only for a contact that exists already."""

    first_name: str | None = None
    middle_name: str | None = None
    last_name: str | None = None
    suffix: str | None = None
    full_name: str | None = None
    email: str | None = None
    phone: str | None = None
    birth_date: str | None = None
    gender: str | None = None
    organization: str | None = None
    nationality: str | None = None
    national_id: str | None = None
    source: str | None = None
    tenant_id: str | None = None
    contact_id: str | None = None
    emails: Sequence[str] = ()
    phones: Sequence[str] = ()
    addresses: Sequence[Address] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in LISTS:
            given = getattr(self, name) or ()
            if not isinstance(given, list | tuple) or len(given) > MAX_FURTHER_VALUES:
                raise DedupeError(f"{name} must be a list of at most {MAX_FURTHER_VALUES}.")
            values = (
                _as_address(each) if name == "addresses" else as_text(name, each) for each in given
            )
            object.__setattr__(self, name, tuple(filter(None, values)))


def as_text(name: str, value: object) -> str | None:
    """Takes what JSON and data frames hold too, and leaves nothing that a warehouse refuses."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    if isinstance(value, bool) or not isinstance(value, str | int | float | date):
        raise DedupeError(f"{name} must be text, not {type(value).__name__}.")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).replace("\0", "").encode(errors="replace").decode().strip() or None


def address_of(holder: Address) -> dict[str, str | None]:
    return {field.name: getattr(holder, field.name) for field in fields(Address)}


def as_rows(contact: Contact) -> list[dict[str, str | None]]:
    """The person, and then a row for each further email, phone and address."""
    further = zip_longest(contact.emails, contact.phones, contact.addresses)
    return [
        {name: value for name, value in asdict(contact).items() if name not in LISTS},
        *(
            {"email": email, "phone": phone, **address_of(address or Address())}
            for email, phone, address in further
        ),
    ]


def _as_address(given: Address | Mapping[str, Any]) -> Address:
    return given if isinstance(given, Address) else Address.from_dict(given)
