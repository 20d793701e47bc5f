"""Lets the test warehouses share dbt's parses, each of which costs half a build."""

import hashlib
import json
import pickle

from dbt.cli.main import dbtRunner

# dbt parses anew at any change of --vars, but these change no node and no edge of its graph.
READ_ONLY_AS_MODELS_RUN = {
    "blocking_keys", "day_first", "default_country", "extra_address_abbreviations",
    "extra_email_domains", "extra_filler_values", "extra_role_inboxes", "extra_words",
    "max_contacts_for_wide_keys", "max_values_per_contact", "merge_threshold",
    "min_tenant_contacts", "qualify_ids_by", "survivor", "weights_version",
}  # fmt: skip


def shape_of(settings):
    """What a parse depends on. Of an input that is a plain table, that is only its being given."""
    return {
        name: "table" if isinstance(value, dict) and "table" in value else value
        for name, value in settings.items()
        if name not in READ_ONLY_AS_MODELS_RUN
    }


def shared_parse(shared, warehouse, settings, options):
    """A manifest of the repository's project that no other run has used."""
    key = json.dumps([warehouse.engine, warehouse.schema, shape_of(settings)], sort_keys=True)
    database = warehouse.database.encode()

    def parse(folder):
        outcome = dbtRunner().invoke(["parse", *options])
        assert outcome.success, outcome.exception
        (folder / "manifest").write_bytes(pickle.dumps(outcome.result))
        (folder / "database").write_bytes(database)

    folder = shared.folder(f"parse-{hashlib.sha256(key.encode()).hexdigest()[:16]}", parse)
    # An engine's databases have names of one length, so the pickle stays whole.
    parsed_for = (folder / "database").read_bytes()
    return pickle.loads((folder / "manifest").read_bytes().replace(parsed_for, database))
