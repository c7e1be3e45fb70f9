"""Run the rows and print one table. The exit status is 1 if a row crashes or an answer is wrong."""

import argparse
import sys
from pathlib import Path

from benchmarks import report
from benchmarks.bench import ROOT, Bench, Failed, Row, Skipped
from benchmarks.rows import PROJECTIONS, PUBLISHED, ROWS


def attempt(row: Row, bench: Bench) -> report.Line:
    try:
        return report.Line(row, row.measure(bench))
    except Skipped as why:
        return report.Line(row, None, f"skipped: {why}")
    except Failed as why:
        print(why, file=sys.stderr)
        return report.Line(row, None, "FAILED")


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    rows = ROWS + PROJECTIONS
    parser.epilog = "rows: " + " ".join(row.name for row in rows)
    add = parser.add_argument
    add("names", nargs="*", help="run only the rows whose names contain one of these")
    add("--data", type=Path, help="the folder of public data; without it, instances are seeded")
    add("--peers", type=Path, default=Bench.peers, help="the environment that holds the peers")
    add("--long", action="store_true", help="add what takes minutes or gigabytes")
    add("--cached", action="store_true", help="use your cache, and so measure no first run")
    add("--write", action="store_true", help="run the rows of docs/performance.md, and write them")
    given = parser.parse_args()
    for name in given.names:
        if not any(name in row.name for row in rows):
            parser.error(f"no row has {name!r} in its name; --help lists them")
    if given.data and not (given.data / "korf100.tsv").is_file():
        parser.error(f"{given.data} holds no korf100.tsv; docs/performance.md lists the files")
    if given.write and (given.cached or given.names):
        parser.error("--write makes the whole table in one run, with a cold cache")
    if given.write:
        rows = [row for row in rows if row.name in PUBLISHED]

    bench = Bench(given.data and given.data.resolve(), given.peers, given.long, not given.cached)
    lines = []
    for row in rows:
        if not given.names or any(name in row.name for name in given.names):
            lines.append(attempt(row, bench))
            print(f"{row.name}: {lines[-1].result}", file=sys.stderr)
    inputs = "the public data" if given.data else "seeded instances in place of the named sets"
    measured = [line for line in lines if line.row in ROWS]
    projected = [line for line in lines if line.row in PROJECTIONS]
    print(f"\n{report.machine()}; {inputs}\n\n{report.table(measured)}")
    print(f"\n{report.projections(projected)}".rstrip())
    if given.write:
        report.write(measured, ROOT / "docs", inputs)
    return any(line.trouble == "FAILED" for line in lines)


if __name__ == "__main__":
    sys.exit(main())
