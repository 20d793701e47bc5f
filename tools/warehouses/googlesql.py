"""Tables in memory, on which Google's own analyser and reference evaluator run each statement."""

import re
from collections.abc import Mapping, Sequence
from ctypes import addressof, memmove, string_at
from dataclasses import dataclass, field
from functools import cache
from threading import RLock
from typing import Any

from zetasql.core.exceptions import ServerError
from zetasql.core.local_service import ZetaSqlLocalService
from zetasql.wasi._pb2.zetasql.local_service import local_service_pb2 as service
from zetasql.wasi._pb2.zetasql.public import options_pb2, type_pb2

# The analyser knows more than BigQuery does, such as `lateral`. So only these are switched on.
FEATURES = """
    ADDITIONAL_STRING_FUNCTIONS ANALYTIC_FUNCTIONS BIGNUMERIC_TYPE CIVIL_TIME COLUMN_DEFAULT_VALUE
    CONCAT_MIXED_TYPES DATE_TIME_CONSTRUCTORS DECIMAL_ALIAS EXTENDED_DATE_TIME_SIGNATURES
    IS_DISTINCT NULLS_FIRST_LAST_IN_ORDER_BY NUMERIC_TYPE OMIT_INSERT_COLUMN_LIST
    ORDER_BY_IN_AGGREGATE WITH_ON_SUBQUERY WITH_RECURSIVE
"""
TYPE_ALIASES = ("smallint", "integer", "bigint")
LONGEST_QUERY = 1_024_000
RELATION = r"`([\w-]+)`\s*\.`(\w+)`\s*\.`(\w+)`"
Name = tuple[str, ...]


class RefusedError(Exception):
    pass


@dataclass
class Table:
    # Each column's kind of type, such as TYPE_STRING.
    columns: dict[str, int]
    content: Any = field(default_factory=service.TableContent)
    view_query: str | None = None
    defaults: dict[str, str] = field(default_factory=dict)


@cache
def _evaluator() -> Any:
    client = ZetaSqlLocalService.get_instance().wasm_client

    def address(offset: int) -> int:
        return addressof(client.memory.data_ptr().contents) + offset % 2**32

    # Its own methods copy a byte at a time.
    client.write_bytes = lambda offset, data: memmove(address(offset), data, len(data))
    client.read_bytes = lambda offset, size: string_at(address(offset), size)
    return client


class Database:
    def __init__(self) -> None:
        self.datasets: set[str] = set()
        self.tables: dict[Name, Table] = {}
        self.lock = RLock()

    def run(self, statement: str) -> Table | None:
        """Type-checks the statement as it stands, and carries it out."""
        sql = re.sub(r"^(\s|/\*.*?\*/|--[^\n]*)*", "", statement, flags=re.DOTALL)
        if len(statement) > LONGEST_QUERY:
            raise RefusedError("The query is too large.")
        if re.match(r"select|with|\(", sql):
            return self.query(statement)
        self._call("Analyze", service.AnalyzeRequest(sql_statement=statement), statement)
        if found := re.match(r"create schema (?:if not exists `.*?`\.)?`?(\w+)", sql):
            self.datasets.add(found[1])
            return None
        if not (found := re.match(rf"([a-z ]+?)\s+{RELATION}(.*)", sql, re.DOTALL)):
            raise RefusedError(f"This stand-in cannot run: {sql[:200]}")
        verb, name, rest = found[1], found.groups()[1:4], found[5].strip().removesuffix(";")
        if name[1] not in self.datasets:
            raise RefusedError(f"Not found: Dataset {name[1]}")
        self._change(verb, name, rest)
        return None

    def _change(self, verb: str, name: Name, rest: str) -> None:
        if verb == "create table if not exists":
            self.tables.setdefault(name, self._declared(rest))
        elif verb.startswith("create"):
            if name in self.tables and "or replace" not in verb:
                raise RefusedError(f"Already Exists: {name}")
            query = re.split(r"\bas\b", rest, maxsplit=1)[1]
            self.tables[name] = self.query(query)
            self.tables[name].view_query = query if verb.endswith("view") else None
        elif verb == "insert into":
            self._insert(self.tables[name], rest)
        elif verb.startswith("drop"):
            self.tables.pop(name, None)
        elif verb != "alter table":
            raise RefusedError(f"This stand-in cannot {verb}.")

    def _declared(self, definitions: str) -> Table:
        columns = re.findall(r"^\s*(\w+) (\w+)(?: default (.*?))?,?$", definitions, re.MULTILINE)
        nulls = ", ".join(f"cast(null as {kind}) as {name}" for name, kind, _ in columns)
        defaults = {name: default for name, _, default in columns if default}
        return Table(self.query(f"select {nulls}").columns, defaults=defaults)

    def _insert(self, table: Table, rest: str) -> None:
        listed, query = rest[1:].split(")", 1)
        names = [name.strip() for name in listed.split(",")]
        # An insert takes columns by place. The first branch gives them names, and no row.
        types = {name: type_name(kind) for name, kind in table.columns.items()}
        if query.lstrip().startswith("values"):
            row_type = ", ".join(types[name] for name in names)
            query = f"select * from unnest(array<struct<{row_type}>>[{query.lstrip()[6:]}])"
        header = ", ".join(f"cast(null as {types[name]}) as {name}" for name in names)
        cells = ", ".join(
            f"cast({name if name in names else table.defaults.get(name, 'null')} as {kind}) {name}"
            for name, kind in types.items()
        )
        added = self.query(f"select {cells} from ((select {header} limit 0) union all ({query}\n))")
        table.content.MergeFrom(added.content)

    def load(self, name: Name, types: Mapping[str, str], rows: Sequence[Sequence[Any]]) -> None:
        """From rows of text and None."""
        texts = self.tables[name] = Table(dict.fromkeys(types, type_pb2.TYPE_STRING))
        for row in rows:
            cells = texts.content.table_data.row.add().cell
            for _, text in zip(types, row, strict=True):
                cells.add(string_value=text)
        typed = ", ".join(f"cast(`{field}` as {kind}) `{field}`" for field, kind in types.items())
        self.tables[name] = self.query(f"select {typed} from `{'`.`'.join(name)}`")

    def query(self, sql: str) -> Table:
        request = service.EvaluateQueryRequest(sql=sql)
        for name in set(re.findall(RELATION, sql)) & self.tables.keys():
            table = self.tables[name]
            current = self.query(table.view_query) if table.view_query else table
            request.table_content[".".join(name)].table_data.CopyFrom(current.content.table_data)
        result = service.EvaluateQueryResponse.FromString(self._call("EvaluateQuery", request, sql))
        listed = enumerate(result.prepared.columns)
        columns = {column.name or f"f{place}_": column.type.type_kind for place, column in listed}
        if len(columns) < len(result.prepared.columns):
            raise RefusedError("Two columns of the result have one name.")
        return Table(columns, result.content)

    def _call(self, method: str, request: Any, sql: str) -> bytes:
        language = request.options.language_options
        language.product_mode = options_pb2.PRODUCT_EXTERNAL
        language.enabled_language_features.extend(f"FEATURE_{name}" for name in FEATURES.split())
        language.reserved_keywords.append("QUALIFY")
        request.options.error_message_mode = options_pb2.ERROR_MESSAGE_MULTI_LINE_WITH_CARET
        request.options.default_timezone = "UTC"
        catalog = request.simple_catalog
        catalog.builtin_function_options.language_options.CopyFrom(language)
        for alias in TYPE_ALIASES:
            catalog.named_type.add(name=alias).type.type_kind = type_pb2.TYPE_INT64
        for name in set(re.findall(RELATION, sql)) & self.tables.keys():
            entry = catalog.table.add(name=".".join(name))
            for column, kind in self.tables[name].columns.items():
                entry.column.add(name=column, is_writable_column=True).type.type_kind = kind
        # Rows can be given only to a table whose name has one part, so `a`.`b`.`c` becomes `a.b.c`.
        text_field = "sql" if hasattr(request, "sql") else "sql_statement"
        setattr(request, text_field, re.sub(RELATION, r"`\1.\2.\3`", sql))
        try:
            with self.lock:
                return bytes(
                    _evaluator()._call_grpc_method(
                        f"ZetaSqlLocalService_{method}", request.SerializeToString()
                    )
                )
        except ServerError as error:
            raise RefusedError(str(error)) from error


def type_name(kind: int) -> str:
    name: str = type_pb2.TypeKind.Name(kind).removeprefix("TYPE_")
    return "FLOAT64" if name == "DOUBLE" else name
