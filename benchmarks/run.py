"""Measure the figures of docs/benchmarks.md: `python benchmarks/run.py [PART ...]`."""

import argparse

import analysis
import speed
import strength

# Decisions come first, while Numba is not yet loaded.
PARTS = {
    part.__name__: part
    for part in [
        speed.decisions,
        speed.beside_openspiel,
        speed.first_use,
        speed.scaling,
        strength.champion,
        strength.others,
        strength.strangers,
        strength.ladder,
        strength.inference,
        strength.search,
        analysis.analysis_speed,
        analysis.calibration,
        analysis.truncation,
        analysis.endings,
        analysis.agreement,
        analysis.luck,
    ]
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    wanted = parser.parse_args().parts or list(PARTS)
    if unknown := set(wanted) - set(PARTS):
        parser.error(f"there is no part {', '.join(unknown)}; choose from {', '.join(PARTS)}")
    print("| what | measured |\n|---|---|")
    for name in wanted:
        for what, measured in PARTS[name]():
            print(f"| {what} | {measured} |", flush=True)


if __name__ == "__main__":
    main()
