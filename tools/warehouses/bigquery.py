"""A stand-in for BigQuery's API, as far as dbt uses it, and a test warehouse on it."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from tools.warehouses.googlesql import Database, Name, RefusedError, Table, type_name
from tools.warehouses.harness import Texts, Warehouse
from tools.web_server import Answer, Request, serving

PROJECT = "stand-in"
NOT_FOUND = Answer(404, {"error": {"errors": [{"message": "Not found"}]}})
# The API's older names.
API_TYPES = {"INT64": "INTEGER", "FLOAT64": "FLOAT", "BOOL": "BOOLEAN"}
Json = dict[str, Any]


class FakeBigQuery:
    def __init__(self) -> None:
        self.database = Database()
        self.queries: list[str] = []
        self._jobs: dict[str, Json] = {}

    def answer(self, request: Request) -> Answer:
        try:
            with self.database.lock:
                return self._route(request, *request.path.partition(PROJECT)[2].split("/")[1:])
        except RefusedError as error:
            return Answer(400, {"error": {"errors": [{"message": str(error)}]}})

    def _route(self, request: Request, *path: str) -> Answer:
        datasets, tables = self.database.datasets, self.database.tables
        match request.method, *path:
            case "POST", "jobs" if "uploadType" in request.query:
                url = f"http://{request.headers['Host']}/{PROJECT}/load/{self._keep(request.body)}"
                return Answer(200, headers={"Location": url})
            case "PUT", "load", job:
                self._load(self._jobs[job]["configuration"]["load"], request.content.decode())
                return Answer(200, self._jobs[job])
            case "POST", "jobs":
                return Answer(200, self._query(request.body))
            case "GET", "jobs", job:
                return Answer(200, self._jobs[job])
            case "GET", "queries", job:
                result = tables.get((PROJECT, "_results", job), Table({}))
                rows = [{"f": [{"v": _in_json(cell)} for cell in row]} for row in rows_of(result)]
                done = {"jobComplete": True, "totalRows": len(rows), "rows": rows}
                return Answer(200, self._jobs[job] | done | {"schema": _schema(result)})
            case "GET", "datasets":
                listed = [{"datasetReference": _reference((PROJECT, name))} for name in datasets]
                return Answer(200, {"datasets": listed})
            case "DELETE", "datasets", dataset:
                datasets.discard(dataset)
                self.database.tables = {n: t for n, t in tables.items() if n[1] != dataset}
                return Answer(200, {})
            case "GET", "datasets", dataset, "tables" if dataset in datasets:
                return Answer(200, {"tables": [self._about(n) for n in tables if n[1] == dataset]})
            case method, "datasets", dataset, "tables", name if (PROJECT, dataset, name) in tables:
                about = self._about((PROJECT, dataset, name))
                if method == "DELETE":
                    del tables[PROJECT, dataset, name]
                return Answer(200, about)
        return NOT_FOUND

    def _keep(self, job: Json) -> str:
        name: str = job["jobReference"]["jobId"]
        self._jobs[name] = job | {"status": {"state": "DONE"}}
        return name

    def _query(self, request: Json) -> Json:
        query = request["configuration"]["query"]
        self.queries.append(query["query"])
        result, job = self.database.run(query["query"]), self._keep(request)
        if result:
            self.database.tables[PROJECT, "_results", job] = result
        return self._jobs[job]

    def _load(self, load: Json, text: str) -> None:
        types = {field["name"]: field["type"] for field in load["schema"]["fields"]}
        # As dbt asks for the load, a line break ends a row even between quotes.
        rows = [next(csv.reader([line])) for line in text.split("\n")[1:] if line]
        name = tuple(load["destinationTable"][key] for key in _reference(()))
        self.database.load(name, types, [[cell or None for cell in row] for row in rows])

    def _about(self, name: Name) -> Json:
        table = self.database.tables[name]
        kind = "VIEW" if table.view_query else "TABLE"
        return {"tableReference": _reference(name), "type": kind, "schema": _schema(table)}


def _reference(name: Name) -> Json:
    return dict(zip(("projectId", "datasetId", "tableId"), (*name, "", "", ""), strict=False))


def _schema(table: Table) -> Json:
    types = {name: type_name(kind) for name, kind in table.columns.items()}
    return {"fields": [{"name": n, "type": API_TYPES.get(t, t)} for n, t in types.items()]}


def _in_json(cell: Any) -> str | None:
    if cell is None or isinstance(cell, str):
        return cell
    return cell.isoformat() if isinstance(cell, date) else str(cell).lower()


def rows_of(table: Table) -> list[tuple[Any, ...]]:
    return [tuple(map(_in_python, row.cell)) for row in table.content.table_data.row]


def _in_python(cell: Any) -> Any:
    match cell.WhichOneof("value"):
        case None:
            return None
        case "date_value":
            return date(1970, 1, 1) + timedelta(cell.date_value)
        case "numeric_value":
            return Decimal(int.from_bytes(cell.numeric_value, "little", signed=True)) / 10**9
        case "datetime_value":
            bits = cell.datetime_value.bit_field_datetime_seconds
            day = datetime(bits >> 26, bits >> 22 & 15, bits >> 17 & 31)
            seconds = 3600 * (bits >> 12 & 31) + 60 * (bits >> 6 & 63) + (bits & 63)
            return day + timedelta(0, seconds, cell.datetime_value.nanos // 1000)
        case kind:
            return getattr(cell, kind)


class BigQueryWarehouse(Warehouse):
    engine = "bigquery"

    def __init__(self, folder: Path, server: FakeBigQuery, url: str) -> None:
        self.server, self.url, self.queries = server, url, server.queries
        super().__init__(folder)

    def _replace(self, table: str, columns: Sequence[str], rows: Texts) -> None:
        self.server.database.load((PROJECT, "raw", table), dict.fromkeys(columns, "string"), rows)

    def _dbt_target(self) -> dict[str, Any]:
        # With a token, the client looks for no credentials and asks no metadata server.
        login = {"method": "oauth-secrets", "token": "dummy", "api_endpoint": self.url}
        place = {"project": PROJECT, "dataset": self.schema}
        # The stand-in answers only once it has run the query.
        patience = {"job_creation_timeout_seconds": 3600, "job_retries": 0}
        return {"type": "bigquery", **login, **place, **patience, "threads": 1}

    @contextmanager
    def _executed(self, sql: str, params: Sequence[Any]) -> Iterator[Any]:
        literals = [json.dumps(value, default=str, ensure_ascii=False) for value in params]
        for project, dataset, name in self.server.database.tables:
            relation = f"`{project}`.`{dataset}`.`{name}`"
            sql = re.sub(rf"\b(from|into) (\w+\.)?{name}\b", rf"\1 {relation}", sql)
        result = self.server.database.run(sql % tuple(literals) if params else sql) or Table({})
        yield SimpleNamespace(
            description=[(name,) for name in result.columns], fetchall=lambda: rows_of(result)
        )


@contextmanager
def running_bigquery(folder: Path) -> Iterator[BigQueryWarehouse]:
    server = FakeBigQuery()
    with serving(server.answer) as url:
        yield BigQueryWarehouse(folder, server, url)
