"""Prints the benchmarks as a Markdown table: pvpython bench.py [SUITE...]"""
import importlib
import pathlib
import sys

HERE = pathlib.Path(__file__).resolve().parent
SUITES = sorted(file.stem for file in HERE.glob("*.py") if "\ndef run()" in file.read_text())


def amount(value: float, unit: str) -> str:
    return f"{value / 1e6:.0f} MB" if unit == "B" else f"{1000 * value:.1f} ms"


def main(suites: list[str]) -> None:
    if not set(suites) <= set(SUITES):
        sys.exit(f"The suites are: {', '.join(SUITES)}")
    sys.path += [str(HERE), str(HERE.parent / "Python/Support")]
    print("| Case | Hillshade | Peer | Peer's figure | Ours / peer | Peer / ours |")
    print("|---|--:|---|--:|--:|--:|")
    for suite in suites or SUITES:
        for row in importlib.import_module(suite).run():
            case, ours, peer, theirs, unit = (*row, "s")[:5]
            print(f"| {case} | {amount(ours, unit)} | {peer} | {amount(theirs, unit)} "
                  f"| {ours / theirs:.2f} | {theirs / ours:.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
