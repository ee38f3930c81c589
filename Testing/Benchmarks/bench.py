"""Prints the benchmarks as a Markdown table: pvpython bench.py [SUITE...]"""
import importlib
import os
import pathlib
import re
import sys

HERE = pathlib.Path(__file__).resolve().parent
SUITES = sorted(file.stem for file in HERE.glob("*.py") if "\ndef run()" in file.read_text())


def amount(value: float, unit: str) -> str:
    if unit == "B":
        return f"{value / 1e6:.0f} MB"
    if unit != "s":
        return f"{value:.2f} {unit}"
    return f"{1000 * value:.{2 if value < 0.002 else 1}f} ms"


def processor() -> str:
    facts = dict(re.findall(r"(.+?)\s*: (.*)", pathlib.Path("/proc/cpuinfo").read_text()))
    name, family, model = map(facts.get, ("model name", "cpu family", "model"))
    return f"{name} (family {family}, model {model})"


def main(suites: list[str]) -> None:
    if not set(suites) <= set(SUITES):
        sys.exit(f"The suites are: {', '.join(SUITES)}")
    sys.path += [str(HERE), str(HERE.parent / "Python/Support")]
    print(f"{processor()}, {len(os.sched_getaffinity(0))} threads\n")
    print("| Case | Hillshade | Beside | Its figure | Its / ours |")
    print("|---|--:|---|--:|--:|")
    for suite in suites or SUITES:
        for row in importlib.import_module(suite).run():
            case, ours, peer, theirs, unit = (*row, "s")[:5]
            print(f"| {case} | {amount(ours, unit)} | {peer} | {amount(theirs, unit)} "
                  f"| {theirs / ours:.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
