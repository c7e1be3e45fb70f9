"""Install searchkit from a wheel or a git URL in a new environment, and try it as a user."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import urllib.request
import venv
from pathlib import Path

PATIENCE_SECONDS = 300


def run(*command: str, fails: bool = False) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    output = done.stdout + done.stderr
    if bool(done.returncode) != fails or "Traceback" in output:
        sys.exit(f"{' '.join(command)} ended with status {done.returncode}:\n{output}")
    return output if fails else done.stdout


def expect(wanted: str, text: str) -> None:
    if wanted not in text:
        sys.exit(f"expected {wanted!r} in:\n{text}")


def engine_of(*arguments: str) -> str:
    answer = json.loads(run("bin/searchkit", "solve", "queens", "--count", "--json", *arguments))
    expect("92", str(answer["count"]))
    return str(answer["stats"]["engine"])


def try_server() -> None:
    command = ["bin/searchkit", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        watchdog = threading.Timer(PATIENCE_SECONDS, server.kill)
        watchdog.start()
        try:
            line = server.stdout.readline()
            expect("http://127.0.0.1:", line)
            address = re.search(r"http://127\.0\.0\.1:\d+", line)[0]
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            page = fetch(address).read().decode()
            expect("<script", page)
            for asset in re.findall(r'(?:src|href)="/?([\w/.-]+\.(?:js|css))"', page):
                fetch(f"{address}/{asset}").read()
        finally:
            watchdog.cancel()
            server.kill()


def main(source: str) -> None:
    venv.create(".", with_pip=True)
    run("bin/pip", "install", source)
    expect("█", run("bin/searchkit", "demo"))
    expect("native", engine_of("--engine", "native"))
    expect("python", engine_of("--engine", "python", "--workers", "2"))
    expect("pip install", run("bin/searchkit", "serve", "--port", "0", fails=True))

    extra = f"searchkit[web] @ {source}" if source.startswith("git+") else f"{source}[web]"
    run("bin/pip", "install", extra)
    try_server()

    run("bin/pip", "uninstall", "--yes", "llvmlite")
    expect("█", run("bin/searchkit", "demo"))
    expect("python", engine_of())
    expect("llvmlite", run("bin/searchkit", "solve", "queens", "--engine", "native", fails=True))
    print(f"{source} installs and works")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(SEARCHKIT_CACHE=str(Path(folder, "cache")), PYTHONUTF8="1")
        main(sys.argv[1])
