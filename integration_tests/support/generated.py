"""One build of generated contacts on DuckDB, with their truth and with the lists."""

import shutil

from tools.generator import write_dataset
from tools.warehouses.harness import read_csv

CONTACTS = 20_000
INPUTS = ("contacts", "emails", "phones", "addresses", "truth", "donors", "never_merge")
SETTINGS = {name: {"table": ["raw", name]} for name in INPUTS}


def copy_of_generated(shared, new_warehouse):
    def build(folder):
        built = new_warehouse("duckdb")
        paths = write_dataset(built.folder, CONTACTS, tenants=2, extra_values=True)
        for name, path in paths.items():
            built.load_csv(name, path)
        ids = [{"contact_id": row["contact_id"]} for row in read_csv(paths["truth"])]
        built.load("donors", ids[:500])
        built.load("never_merge", ids[500:520])
        result = built.build(SETTINGS)
        assert result.success, result.output
        shutil.move(built.path, folder)

    warehouse = new_warehouse("duckdb")
    shutil.copy(shared.folder("generated", build) / warehouse.path.name, warehouse.path)
    return warehouse
