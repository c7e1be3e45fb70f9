"""Print where each script's first run spends its time: `python -m benchmarks.parts`."""

from benchmarks.first_runs import SCRIPTS, process

_PARTS = "import", "Python", "translation", "conversion", "LLVM", "check", "native"


def main() -> None:
    print("seconds".ljust(12), *(part.rjust(11) for part in _PARTS))
    for name in SCRIPTS:
        spent = process("parts", name).answer
        print(name.ljust(12), *(f"{spent.get(part, 0):11.2f}" for part in _PARTS))


if __name__ == "__main__":
    main()
