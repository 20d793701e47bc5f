"""The public tables as one build left them, and the means to plan what goes into it."""

import random
from collections import Counter, defaultdict
from functools import cached_property

from tools.warehouses.parity import TABLES

ENGINES = ["duckdb", "postgres"]
APPENDED_TO = (
    *("dedupe_value_counts", "match_weights", "dedupe_cluster_ids"),
    *("dedupe_pair_evidence", "duplicate_rate_history", "run_history"),
)
# A later build needs no seeds, and loading them is a good part of its cost.
WITHOUT_SEEDS = ("--exclude-resource-type", "seed")
NAME = {"first_name": "Ottoline", "last_name": "Vasko"}


def case_rows(cases):
    """Each case is a tenant, whose records are `case-1`, `case-2`... None leaves a number out."""
    return [
        {"contact_id": f"{case}-{number}", "tenant_id": case, **NAME, **record}
        for case, records in cases.items()
        for number, record in enumerate(records, 1)
        if record is not None
    ]


def load_shuffled(warehouse, table, rows, columns=()):
    """Each engine gets another order, so comparing the engines compares the orders too."""
    columns = list(dict.fromkeys([*columns, *(name for row in rows for name in row)]))
    warehouse.load(table, random.Random(warehouse.engine).sample(rows, len(rows)), columns)


def rows_added_by_publishing_again(warehouse, settings=None):
    """By table of stored state, after a build's last model is run again, as `dbt retry` would."""

    def sizes():
        return {
            name: warehouse.tuples(f"select count(*) from {name}")[0][0] for name in APPENDED_TO
        }

    before = sizes()
    again = warehouse.build(
        settings, "--select=publish_dedupe__merges", "--indirect-selection=empty"
    )
    assert again.success, again.output
    return {table: size - before[table] for table, size in sizes().items() if size != before[table]}


def pair_of(row):
    return row["contact_id_a"], row["contact_id_b"]


def number_of(contact_id):
    return int(contact_id.rpartition("-")[2])


class Results:
    def __init__(self, warehouse, build):
        assert build.success, build.output
        self.output, self.manifest = build.output, build.manifest
        self.tables = {name: warehouse.rows(f"select * from {name}") for name in TABLES}
        self.high = self._by_pair("high_confidence_matches")
        self.medium = self._by_pair("medium_confidence_matches")
        self.scores = self._by_pair("match_scores")
        self.questions = self._by_pair("review_queue")
        self.survivors = {
            row["duplicate_contact_id"]: row["survivor_contact_id"]
            for row in self.tables["merge_queue"]
        }
        self.cluster_ids = {
            row["contact_id"]: row["cluster_id"] for row in self.tables["contact_clusters"]
        }

    def _by_pair(self, table):
        return {pair_of(row): row for row in self.tables[table]}

    def of(self, case, table):
        return [row for row in self.tables[table] if row["tenant_id"] == case]

    @cached_property
    def fingerprints(self):
        return {row["contact_id"]: row["fingerprint"] for row in self.tables["contact_details"]}

    def merges(self, a, b):
        return self.survivors.get(a, a) == self.survivors.get(b, b)

    def clusters(self, a, b):
        return self.cluster_ids[a] == self.cluster_ids[b]

    def merge_groups(self, case):
        """The case's groups of two or more, as sorted lists of record numbers."""
        groups = defaultdict(set)
        for row in self.of(case, "merge_queue"):
            survivor = number_of(row["survivor_contact_id"])
            groups[survivor] |= {survivor, number_of(row["duplicate_contact_id"])}
        return sorted(map(sorted, groups.values()))

    def by_numbers(self, case, table, column):
        """`{(1, 2): value}` for the case's pairs."""
        return {
            tuple(sorted(map(number_of, pair_of(row)))): row[column] for row in self.of(case, table)
        }

    def warnings(self, kind):
        return [row for row in self.tables["build_warnings"] if row["kind"] == kind]

    def differences(self, other):
        """For each table that differs, a few of the rows that only one side has."""
        found = {}
        for name in TABLES:
            mine, theirs = (
                Counter(tuple(row.items()) for row in side.tables[name]) for side in (self, other)
            )
            if mine != theirs:
                found[name] = [sorted(rows, key=str)[:2] for rows in (mine - theirs, theirs - mine)]
        return found
