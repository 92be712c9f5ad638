"""Runs seeded mutations of the examples. Each must end in a result, a located error or the time
limit. One in four runs under `--check`."""

import argparse
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from capped_run import EXIT_TIME_LIMIT, NAME, capped_run
from mutations import mutant

RESULT, ERROR, TIME_LIMIT = GOOD_OUTCOMES = "result", "located error", "time limit"
# Several times what any example needs, and too little for a mutant to trouble the machine.
MEMORY_MIB = 1000
INTERNAL = re.compile(r"internal error|\b(SystemError|InvalidIR): ")
LOCATED = re.compile(rf"^{re.escape(NAME)}:\d+:\d+: (?!\w*Warning|Notice)\w+", re.MULTILINE)


def judge(status, stderr):
    if INTERNAL.search(stderr):
        return "internal error"
    if status == 0:
        return RESULT
    if status == 1:
        return ERROR if LOCATED.search(stderr) else "error with no place"
    return TIME_LIMIT if status == EXIT_TIME_LIMIT else f"crash with status {status}"


def run_mutant(program, seconds, seed):
    """Gives the outcome, and what to show if it is a bad one."""
    description, script = mutant(seed)
    options = ["--timeout", str(seconds), *["--check"] * (seed % 4 == 3)]
    try:
        done = capped_run(program, script, *options, memory_mib=MEMORY_MIB)
        outcome, stderr = judge(done.returncode, done.stderr), done.stderr
    except subprocess.TimeoutExpired:
        outcome, stderr = "hang", ""
    return outcome, f"seed {seed}, {description}: {outcome}\n{stderr[-1500:]}"


def run_mutants(program, seeds, seconds, jobs):
    with ThreadPoolExecutor(jobs) as pool:
        yield from pool.map(partial(run_mutant, program, seconds), seeds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000, help="mutations to run")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--wasm", action="store_true", help="run kernelpad-wasm")
    parser.add_argument("--timeout", type=float, default=2, help="seconds for one script")
    parser.add_argument("--jobs", type=int, default=2, help="scripts to run at once")
    parser.add_argument("--show", type=int, metavar="SEED", help="only print that seed's script")
    args = parser.parse_args()
    if args.show is not None:
        sys.stdout.buffer.write(mutant(args.show)[1])
        return 0

    program = "kernelpad-wasm" if args.wasm else "kernelpad"
    seeds = range(args.first, args.first + args.count)
    counts = Counter()
    for outcome, account in run_mutants(program, seeds, args.timeout, args.jobs):
        counts[outcome] += 1
        if outcome not in GOOD_OUTCOMES:
            print(account, flush=True)
    for outcome, count in counts.most_common():
        print(f"{count:7} {outcome}")
    return 0 if counts.keys() <= set(GOOD_OUTCOMES) else 1


if __name__ == "__main__":
    sys.exit(main())
