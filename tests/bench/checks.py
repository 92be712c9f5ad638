"""Times kernels.py with and without `--check`, turn about, and keeps each kernel's best time."""

import argparse
import statistics

from compare import KERNELS, measure

ROUNDS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, help="for the unchecked runs; a checked one has one")
    parser.add_argument("builds", nargs="+", help="for example build/bin/kernelpad")
    args = parser.parse_args()

    threads = ["--threads", str(args.threads)] if args.threads else []
    for build in args.builds:
        commands = [[build, "run", KERNELS, *threads, *option] for option in ([], ["--check"])]
        rounds = [[measure(command, {}) for command in commands] for _ in range(ROUNDS)]
        plain, checked = (
            {name: min(run[name].launch for run in runs) for name in runs[0]}
            for runs in zip(*rounds)
        )
        print(f"\n{build}\n{'kernel':12}{'ms':>10}{'checked ms':>12}{'times':>8}")
        ratios = {name: checked[name] / plain[name] for name in plain}
        for name, ratio in ratios.items():
            print(f"{name:12}{plain[name] * 1e3:10.3f}{checked[name] * 1e3:12.3f}{ratio:8.1f}")
        print(f"geometric mean: {statistics.geometric_mean(ratios.values()):.1f}x", flush=True)


if __name__ == "__main__":
    main()
