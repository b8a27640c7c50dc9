"""`aura agreement`: the report's reliability figures, for a table from any tool."""

import argparse
import json
from pathlib import Path

from analytics.ratings_table.agreement import agreement_of
from analytics.ratings_table.cells import parse_scale
from analytics.report.reliability import agreement_tables
from processing.formats.tables import MAX_BYTES, BadTable


def main(arguments: list[str]) -> int:
    """Prints the table's reliability, as text or JSON. Exits with 1 if the table cannot be read or is refused."""
    parser = argparse.ArgumentParser(prog="aura agreement", description="Reliability of a table of ratings.")
    parser.add_argument("file", type=Path, help="CSV or XLSX: target, rater and score; or target and a column a rater")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--scale", metavar="LOW-HIGH", help="such as 1-5; a rating outside it is an error")
    parser.add_argument("--question", help="which to use, if a `question` column holds several")
    parser.add_argument(
        "--raters", metavar="A,B,C", help="the columns that are raters (default: found by their values)"
    )
    options = parser.parse_args(arguments)
    try:
        with options.file.open("rb") as file:
            scale = parse_scale(options.scale) if options.scale else None
            found = agreement_of(
                file.read(MAX_BYTES + 1), scale=scale, question=options.question, raters=options.raters
            )
    except (BadTable, OSError) as error:
        parser.exit(1, f"aura agreement: {error}\n")
    if options.json:
        print(json.dumps(found, indent=2))
    else:
        print("\n\n".join(map(str, agreement_tables(found))))
    return 0
