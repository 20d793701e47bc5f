"""A module per subcommand.

Each has `register(subcommands)`, which sets a `handler` that returns the exit code. Handlers
import what they need when they are called, so that `--help` answers at once.
"""

import argparse
from pathlib import Path
from typing import TypeAlias

Subcommands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_workspace_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--workspace",
        type=Path,
        default=Path("dedupe_workspace"),
        metavar="DIR",
        help="folder for the results and the stored decisions (default: ./%(default)s)",
    )
