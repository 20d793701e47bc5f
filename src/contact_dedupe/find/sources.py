"""Which sources may create contacts, and how many each has created."""

from contact_dedupe.errors import DedupeError
from contact_dedupe.find.contact import as_text
from contact_dedupe.find.results import SourcePausedError
from contact_dedupe.warehouse import Row, Session, Warehouse
from contact_dedupe.wording import quoted

PAUSED = "dedupe_paused_sources"


def pause(warehouse: Warehouse, session: Session, source: str) -> None:
    row = {"source": _name(source)}
    session.insert(warehouse.relation(PAUSED), [row], "on conflict do nothing")


def resume(warehouse: Warehouse, session: Session, source: str) -> bool:
    deletion = f"delete from {warehouse.relation(PAUSED)} where source = ? returning source"
    return bool(session.rows(deletion, [_name(source)]))


def require_unpaused(warehouse: Warehouse, session: Session, source: str | None) -> None:
    query = f"select 1 from {warehouse.relation(PAUSED)} where source = ?"
    if source and session.value(query, [_name(source)]):
        raise SourcePausedError(
            f"The source {quoted(source)} is paused, so the contact was not created. "
            "Resume it with `contact-dedupe find --resume`, and import the contact again."
        )


def activity(warehouse: Warehouse, session: Session) -> list[Row]:
    """Per source: its contacts that wait for a build, and since when it is paused."""
    return session.rows(
        f"""
        select source, count(distinct contact_id) as new_contacts, max(paused_at) as paused_at
        from (
            select lower(source) as source, contact_id, null as paused_at
            from {warehouse.relation("dedupe_contact_claims")} where profile is not null
            union all
            select source, null, paused_at from {warehouse.relation(PAUSED)}
        ) as sources
        group by source
        order by new_contacts desc, source
        """
    )


def _name(source: str) -> str:
    if name := as_text("source", source):
        return name.lower()
    raise DedupeError("Name the source.")
