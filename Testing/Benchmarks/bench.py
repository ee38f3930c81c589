"""Prints the benchmarks as a Markdown table: pvpython bench.py [shade] [draw] [layers] [read]"""
import importlib
import pathlib
import sys

SUITES = ("shade", "draw", "layers", "read")


def amount(value: float, unit: str) -> str:
    return f"{value / 1e6:.0f} MB" if unit == "B" else f"{1000 * value:.1f} ms"


def main(suites: list[str]) -> None:
    if not set(suites) <= set(SUITES):
        sys.exit(f"The suites are: {', '.join(SUITES)}")
    here = pathlib.Path(__file__).resolve().parent
    sys.path += [str(here), str(here.parent / "Python")]
    print("| Case | Hillshade | Peer | Peer's figure | Ours / peer | Peer / ours |")
    print("|---|--:|---|--:|--:|--:|")
    for suite in suites or SUITES:
        for row in importlib.import_module(suite).run():
            case, ours, peer, theirs, unit = (*row, "s")[:5]
            print(f"| {case} | {amount(ours, unit)} | {peer} | {amount(theirs, unit)} "
                  f"| {ours / theirs:.2f} | {theirs / ours:.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
