"""Asks dbt where a project's warehouse is, and where the package's models stand in it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dbt.adapters.factory import get_adapter_by_type
from dbt.cli.main import dbtRunner

from contact_dedupe.errors import DedupeError
from contact_dedupe.warehouse import Warehouse
from contact_dedupe.warehouse.duckdb_file import duckdb_session

PACKAGE = "contact_dedupe"
QUIET = (
    "--log-level=none",
    "--log-level-file=none",
    "--no-write-json",
    "--no-send-anonymous-usage-stats",
)
# The keys of a dbt-postgres profile that libpq knows by the same name.
LIBPQ_KEYS = (
    "host",
    "port",
    "user",
    "password",
    "connect_timeout",
    "sslmode",
    "sslcert",
    "sslkey",
    "sslrootcert",
)


def run_dbt(command: str, options: Sequence[str]) -> Any:
    """The command's result, which for `parse` is the manifest."""
    outcome = dbtRunner().invoke([command, *QUIET, *options])
    if not outcome.success:
        results = getattr(outcome.result, "results", [])
        causes = [result.message for result in results if result.status == "error"]
        raise DedupeError(f"dbt cannot {command} the project. {outcome.exception or causes[0]}")
    return outcome.result


def dbt_warehouse(dbt_options: Sequence[str]) -> Warehouse:
    manifest = run_dbt("parse", dbt_options)
    nodes = {
        node.name: node
        for node in manifest.nodes.values()
        if node.package_name == PACKAGE and node.resource_type in ("model", "seed")
    }
    if not nodes:
        raise DedupeError(
            f"The dbt project {manifest.metadata.project_name} does not install {PACKAGE}."
        )
    relations = {name: node.relation_name for name, node in nodes.items() if node.relation_name}

    def relation(model: str) -> str:
        if model not in relations:
            raise DedupeError(
                f"The dbt project does not build {model}. Enable that model, and install the "
                f"same version of the package {PACKAGE} as of this command."
            )
        return str(relations[model])

    engine = manifest.metadata.adapter_type
    config: Any = get_adapter_by_type(engine).config  # type: ignore[no-untyped-call]
    variables = {**config.vars.vars_for(next(iter(nodes.values())), engine), **config.cli_vars}
    return Warehouse(
        engine=engine,
        target_name=config.target_name,
        settings=variables.get("dedupe") or {},
        relation=relation,
        open_session=_session_opener(engine, config.credentials),
    )


def _session_opener(engine: str, credentials: Any) -> Any:
    if engine == "duckdb":
        # dbt takes a relative path from the current folder, too.
        path = Path(credentials.path).resolve()
        return lambda wait: duckdb_session(path, credentials.config_options or {}, wait)
    if engine == "postgres":
        from contact_dedupe.warehouse.postgres import postgres_session

        parameters = {key: getattr(credentials, key) for key in LIBPQ_KEYS}
        parameters |= {"dbname": credentials.database, "application_name": "contact-dedupe"}
        return lambda wait: postgres_session(parameters, credentials.role)
    raise DedupeError(f"This command works on DuckDB and Postgres, but the target is {engine}.")
