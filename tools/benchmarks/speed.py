"""Time the product and Splink, in turn, on the same generated contacts."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.benchmarks import outputs
from tools.benchmarks.auditor import answer_sheet
from tools.benchmarks.labelled_sets import generate_set
from tools.benchmarks.metrics import Accuracy, pairwise_accuracy
from tools.benchmarks.processes import Usage, require_splink, run_import, run_product, run_splink
from tools.benchmarks.tables import Row, markdown_table, precision_recall_f1

SLOWEST_NODES_SHOWN = 10


def usage_row(program: str, usage: Usage, accuracy: Accuracy) -> Row:
    return {
        "program": program,
        "seconds": f"{usage.seconds:.1f}",
        "peak memory (GB)": f"{usage.peak_bytes / 1e9:.2f}",
        "clusters P / R / F1": precision_recall_f1(accuracy),
    }


def benchmark(folder: Path, options: argparse.Namespace) -> None:
    labelled = generate_set(folder, options.contacts, options.seed, options.tenants, options.skewed)
    workspace, splink_file = folder / "workspace", folder / "splink_clusters.csv"
    product = run_product(labelled.contacts_file, workspace, options.settings, options.memory_limit)
    splink = run_splink(labelled.contacts_file, splink_file) if options.splink else None

    # Read only now: Linux would count this process's memory in a child's peak.
    truth = labelled.truth()
    accuracy = pairwise_accuracy(outputs.product_clusters(workspace), truth)
    rows = [usage_row("contact-dedupe", product, accuracy)]
    if splink:
        clusters = outputs.splink_clusters(splink_file, labelled.tenants())
        rows.append(usage_row("Splink", splink, pairwise_accuracy(clusters, truth)))

    shape = "skewed" if options.skewed else "plain"
    print(f"{len(truth):,} contacts, {shape}, tenants: {options.tenants}, cores: {os.cpu_count()}")
    print(f"\n{markdown_table(rows)}")
    if splink:
        print(
            f"\ncontact-dedupe took {product.seconds / splink.seconds:.2f} of Splink's time"
            f" and {product.peak_bytes / splink.peak_bytes:.2f} of its memory."
        )
    slowest = [
        {"slowest dbt nodes": node, "seconds": f"{seconds:.2f}"}
        for node, seconds in outputs.slowest_nodes(workspace, SLOWEST_NODES_SHOWN)
    ]
    print(f"\n{markdown_table(slowest)}")
    if options.decisions:
        sheet = folder / "decisions.csv"
        answer_sheet(workspace / "review_queue.csv", truth, options.decisions, sheet)
        applied = run_import(sheet, workspace)
        print(
            f"\nApplying {options.decisions} decisions took {applied.seconds:.1f} s:"
            f" {applied.seconds / product.seconds:.2f} of the run."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--contacts", type=int, default=1_000_000, metavar="N", help="default: %(default)s")
    add("--tenants", type=int, default=1, metavar="T", help="spread the contacts over T tenants")
    add("--skewed", action="store_true", help="add huge blocks: one email, one name, one record")
    add("--decisions", type=int, default=0, metavar="N", help="then import N decisions")
    add("--seed", type=int, default=1, help="of the generated contacts")
    add("--settings", type=Path, metavar="YAML", help="the product's settings")
    add("--memory-limit", metavar="SIZE", help="the product's, such as 4GB")
    add("--no-splink", action="store_false", dest="splink", help="run only the product")
    options = parser.parse_args()
    if options.splink:
        require_splink()
    with TemporaryDirectory() as scratch:
        benchmark(Path(scratch), options)


if __name__ == "__main__":
    main()
