"""Prints what the command line offers, as JSON. It runs on any version."""

import io
import json
import re
from contextlib import redirect_stderr, redirect_stdout

from searchkit import registry
from searchkit.cli import main

COMMANDS = [
    "",
    "demo",
    "list",
    "solve",
    "distances",
    "compare",
    "check",
    "explain",
    "play",
    "serve",
]
LINES = [
    "solve maze",
    "solve maze S#G",
    "solve maze S.../...G --shortest",
    "solve maze --seed 3 --rows 9 --columns 9 --neighbours 8 --strategy astar --weight 2",
    "solve magic-square 3 --all",
    "solve queens 6 --count",
    "solve queens --node-limit 3",
    "solve sudoku 1.../..2./.3../...4",
    "solve sliding-puzzle 413/726/580 --strategy ida*",
    "solve gomoku h8,g8,i8,i9,j8 --depth 2",
    "solve connect-four 44556",
    "solve colouring --colours 4",
    "solve 2048 --depth 1",
    "solve salesman --steps 500 --seed 3",
    "distances maze S.#/..G",
    "distances sliding-puzzle --node-limit 5",
    "compare graph",
    "compare salesman --steps 500 --seed 3",
    "compare maze S..#/..../#..G",
    "compare tic-tac-toe XO./.X./O..",
    "solve maze no-such-file.txt",
]


def command(line):
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
        return main(line.split()), output.getvalue()


def flags(line):
    return dict.fromkeys(re.findall(r"--[a-z-]+", command(line)[1]))


def answer(line):
    status, output = command(f"{line} --engine python --json")
    return {"status": status, "output": json.loads(output or "null")}


if __name__ == "__main__":
    offered = {
        "flags": {name: flags(f"{name} --help") for name in COMMANDS},
        "options": {name: flags(f"list {name}") for name in ["", *registry.puzzles()]},
        "answers": {line: answer(line) for line in LINES},
    }
    print(json.dumps(offered))
