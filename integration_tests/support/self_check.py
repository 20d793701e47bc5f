"""The examples in self_check/, and what a self-check printed."""

import re

import yaml

from tools import REPOSITORY
from tools.warehouses.harness import read_csv

FOLDER = REPOSITORY / "self_check"
PARTS = ["engine", "normalization", "pairs", "hard_cases", "demo"]


def examples(name):
    return yaml.safe_load((FOLDER / "examples" / f"{name}.yml.sql").read_text("utf-8"))


def seed(name):
    return read_csv(FOLDER / "seeds" / f"{name}.csv")


# For a list that has other contacts too.
HARD_CASES = [row | {"contact_id": f"hard-{row['contact_id']}"} for row in seed("hard_cases")]


def summary(output):
    """The lines of the summary, by their first word."""
    text = output.partition("contact_dedupe self-check: ")[2].partition("\n\n")[0]
    return dict(re.findall(r"^ +(\S+) +(.+)$", text, re.MULTILINE))


def assert_passed(result):
    """With every example, as counted from the files."""
    assert result.success, result.output[-8000:]
    assert "contact_dedupe self-check: PASSED" in result.output
    counts = {
        "normalization": sum(
            len(entry["typed"]) * (1 + len(entry["gives"] or {}))
            for entries in examples("normalization").values()
            for entry in entries
        ),
        "pairs": sum(map(len, examples("pairs").values())),
        "hard_cases": len(seed("hard_cases_expected") + seed("field_cases_expected")),
        "demo": len(seed("demo_expected")),
    }
    told = summary(result.output)
    assert list(told) == ["package", "dbt", "adapter", "version", *PARTS]
    assert {part: told[part] for part in counts} == {
        part: f"{count} of {count} right" for part, count in counts.items()
    }
