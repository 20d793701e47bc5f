"""Opens a file by its content, as exports often carry the wrong extension."""

import gzip
import tempfile
import zlib
from pathlib import Path

from duckdb import DuckDBPyConnection

from contact_dedupe.files.cells import Cells
from contact_dedupe.files.delimited import read_delimited
from contact_dedupe.files.options import InputFile
from contact_dedupe.files.parquet import read_parquet
from contact_dedupe.files.workbook import read_workbook

PARQUET = b"PAR1"
GZIP = b"\x1f\x8b"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_cells(connection: DuckDBPyConnection, file: InputFile, table: str) -> Cells:
    try:
        with file.path.open("rb") as stream:
            signature = stream.read(len(PARQUET))
        if signature == PARQUET:
            return read_parquet(connection, file, table)
        data = file.path.read_bytes()
        if signature.startswith(GZIP):
            data = gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise file.error(f"cannot be read ({error}).") from error
    reader = read_workbook if data.startswith(WORKBOOKS) else read_delimited
    with tempfile.TemporaryDirectory(prefix="contact-dedupe-") as folder:
        return reader(connection, file, data, table, Path(folder, "rows.csv"))
