"""Score a DuckDB warehouse's contacts with Splink, and store the pairs for the next build.

    contact-dedupe run contacts.csv
    python examples/splink_predictions.py dedupe_workspace/warehouse.duckdb
    contact-dedupe run contacts.csv --settings examples/splink_settings.yml

The model is a small one for names, emails, phones and birth dates. Put your own in its place:
all that matters is that what `predict` returns is stored as it is.
"""

import argparse
from pathlib import Path

import duckdb
import splink.comparison_library as comparisons
from splink import DuckDBAPI, Linker, SettingsCreator, block_on

MODEL = SettingsCreator(
    link_type="dedupe_only",
    unique_id_column_name="contact_id",
    comparisons=[
        comparisons.NameComparison("first_name"),
        comparisons.NameComparison("last_name"),
        comparisons.LevenshteinAtThresholds("email", 2),
        comparisons.LevenshteinAtThresholds("phone", 1),
        comparisons.LevenshteinAtThresholds("birth_date", 1),
        comparisons.ExactMatch("zip"),
    ],
    blocking_rules_to_generate_predictions=[
        block_on("first_name", "last_name"),
        block_on("last_name", "zip"),
        block_on("email"),
        block_on("phone"),
        block_on("birth_date"),
    ],
    retain_matching_columns=False,
)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("warehouse", type=Path, help="a DuckDB file that has been built once")
    parser.add_argument("--schema", default="main", help="the schema of contact_details")
    arguments = parser.parse_args()
    if not arguments.warehouse.is_file():
        parser.error(f"there is no {arguments.warehouse}")

    with duckdb.connect(arguments.warehouse) as warehouse:
        contacts = warehouse.sql(f"""
            select
                contact_id,
                lower(first_name) as first_name,
                lower(last_name) as last_name,
                lower(email) as email,
                nullif(right(regexp_replace(phone, '[^0-9]', '', 'g'), 10), '') as phone,
                birth_date,
                left(zip, 5) as zip
            from {arguments.schema}.contact_details
        """).to_arrow_table()

    # In memory, so that Splink's working tables stay out of the warehouse.
    linker = Linker(DuckDBAPI().register(contacts), MODEL)
    linker.training.estimate_probability_two_random_records_match(
        [block_on("first_name", "last_name", field) for field in ("email", "phone", "zip")],
        recall=0.6,
    )
    linker.training.estimate_u_using_random_sampling(max_pairs=2e6, seed=1)
    for rule in (block_on("first_name", "last_name"), block_on("email")):
        linker.training.estimate_parameters_using_expectation_maximisation(rule)
    pairs = linker.inference.predict(threshold_match_probability=0.1)
    predictions = pairs.as_duckdbpyrelation().to_arrow_table()

    with duckdb.connect(arguments.warehouse) as warehouse:
        warehouse.register("predictions", predictions)
        warehouse.execute("create schema if not exists splink")
        warehouse.execute("create or replace table splink.pairs as select * from predictions")
    print(f"Stored {len(predictions):,} pairs in splink.pairs.")


if __name__ == "__main__":
    main()
