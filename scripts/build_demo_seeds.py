"""Rebuild the demo seeds from the generator: `python scripts/build_demo_seeds.py [--out DIR]`."""

import argparse
from pathlib import Path

from contact_dedupe.synthetic import write_dataset

DEMO_SEEDS = Path(__file__).resolve().parents[1] / "seeds" / "demo"
DEMO_CONTACTS = 2_000


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the demo seeds.")
    parser.add_argument(
        "--out", type=Path, default=DEMO_SEEDS, help="folder to write (default: seeds/demo/)"
    )
    paths = write_dataset(parser.parse_args().out, DEMO_CONTACTS, extra_values=True)
    for kind, path in paths.items():
        path.replace(path.with_name(f"dedupe_demo_{kind}.csv"))


if __name__ == "__main__":
    main()
