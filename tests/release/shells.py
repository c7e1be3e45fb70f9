"""Prints what the command line and the server offer, as JSON. It runs on any version."""

import base64
import io
import json
import re
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import redirect_stderr, redirect_stdout

from searchkit.cli import main

COMMANDS = ["", "demo", "list", "solve", "compare", "check", "play", "serve"]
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
    "compare graph",
    "compare maze S..#/..../#..G",
    "compare tic-tac-toe XO./.X./O..",
    "solve maze no-such-file.txt",
]
MAZE = {"puzzle": "maze", "text": "S../..G", "options": {"neighbours": "4"}}
GAME = {"puzzle": "tic-tac-toe", "moves": [0, 3]}
REQUESTS = [
    ("position", MAZE | {"strokes": [["wall", 0, 1]], "moves": [0]}),
    ("position", {"puzzle": "maze", "file": base64.b64encode(b"S.G").decode()}),
    ("position", {"puzzle": "sliding-puzzle", "seed": 1, "text": None, "level": None}),
    ("position", {"puzzle": "absent"}),
    ("position", MAZE | {"moves": "0"}),
    ("search", MAZE | {"strategy": "beam", "settings": {"width": "2"}, "seconds": 20}),
    ("search", MAZE | {"all": True}),
    ("search", GAME | {"strategy": "alpha-beta", "settings": {"depth": "2"}}),
    ("advice", MAZE),
    ("advice", GAME | {"level": "easy", "seconds": 9.5}),
    ("advice", GAME | {"level": "absent"}),
]

fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def command(line):
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
        return main(line.split()), output.getvalue()


def flags(line):
    return dict.fromkeys(re.findall(r"--[a-z-]+", command(line)[1]))


def answer(line):
    status, output = command(f"{line} --engine python --json")
    return {"status": status, "output": json.loads(output or "null")}


def post(address, route, query):
    headers = {"Content-Type": "application/json"}
    try:
        reply = fetch(
            urllib.request.Request(f"{address}api/{route}", json.dumps(query).encode(), headers)
        )
    except urllib.error.HTTPError as refusal:
        reply = refusal
    return {str(reply.status): json.loads(reply.read().splitlines()[-1])}


def observe(address):
    contents = json.load(fetch(f"{address}api/contents"))
    puzzles = {puzzle["name"]: puzzle for puzzle in contents["puzzles"]}
    return {
        "flags": {name: flags(f"{name} --help") for name in COMMANDS},
        "options": {name: flags(f"list {name}") for name in ["", *puzzles]},
        "answers": {line: answer(line) for line in LINES},
        "routes": {
            "page": {fetch(address).headers.get_content_type(): None},
            "contents": contents | {"puzzles": puzzles},
            **{f"{route} {query}": post(address, route, query) for route, query in REQUESTS},
        },
    }


if __name__ == "__main__":
    serve = [sys.executable, "-m", "searchkit", "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            print(json.dumps(observe(re.search(r"http://\S+", server.stdout.readline())[0])))
        finally:
            server.kill()
