"""Runs fuzzers that are built already: for a time, or a fixed number of seeded inputs.

Each starts from its seeds, from the inputs in regressions/, and in a timed run from the corpus
that earlier runs have left. docs/fuzzing.md says what to do with a finding.
"""

import argparse
import hashlib
import os
import re
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import seeds

HERE = Path(__file__).resolve().parent
# A sanitizer's frames are several times as large as those that the limits on nesting are set for.
STACK_BYTES = 256 << 20
# Of the clock, and generous, since the machine may be busy.
SECONDS_FOR_ONE_INPUT = 90
FEWEST_KEPT = 20
PROGRESS = re.compile(r"^#(\d+)\s+\w+ +cov: (\d+)", re.MULTILINE)
CORPUS = re.compile(r"ft: \d+ corp: (\d+)")
EXECUTIONS = re.compile(r"^stat::number_of_executed_units: (\d+)", re.MULTILINE)
WORD = re.compile(r'"([!#-\[\]-~]{2,24})"')


class Target(NamedTuple):
    seeds: Callable[[Path], Iterator[bytes]]
    most_bytes: int
    seeded_runs: int
    dictionary: str
    # The words in quotes in these sources join the dictionary.
    sources: str


TARGETS = {
    "protocol": Target(seeds.protocol, 1024, 20_000, "json", "core/protocol/*"),
    "link": Target(seeds.link, 1024, 4_000, "json", "core/link/*.cpp"),
    "ptx": Target(seeds.ptx, 512, 20_000, "ptx", "core/ir/ptx/*.cpp"),
    "python": Target(seeds.python, 1024, 30_000, "python", "core/source/*.cpp core/syntax/*.cpp"),
    "evaluator": Target(seeds.evaluator, 12_000, 3_000, "python", "core/syntax/token.cpp"),
}


def write_seeds(target: Target, programs: Path, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for seed in target.seeds(programs):
        if len(seed) <= target.most_bytes:
            (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


def write_dictionary(target: Target, path: Path) -> None:
    sources = [file for pattern in target.sources.split() for file in seeds.ROOT.glob(pattern)]
    words = {word for source in sources for word in WORD.findall(source.read_text())}
    kept = (HERE / "dictionaries" / f"{target.dictionary}.dict").read_text()
    path.write_text(kept + "".join(f'"{word}"\n' for word in sorted(words)))


def processor_seconds(process: subprocess.Popen[bytes]) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def execute(command: list[str], log: Path, seconds: float | None) -> tuple[int, float]:
    """Gives the exit status and the processor time, of which it allows `seconds`."""
    before = os.times()
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as fuzzer:
        try:
            while seconds and fuzzer.poll() is None and processor_seconds(fuzzer) < seconds:
                time.sleep(0.5)
            if seconds:
                # libFuzzer ends after the input that it is running.
                fuzzer.send_signal(signal.SIGUSR1)
            fuzzer.wait()
        finally:
            fuzzer.kill()
    after = os.times()
    return fuzzer.returncode, sum(after[2:4]) - sum(before[2:4])


def fuzz(name: str, programs: Path, work: Path, minutes: float | None) -> bool:
    target = TARGETS[name]
    write_seeds(target, programs, work / "seeds")
    write_dictionary(target, work / "dictionary")
    corpus = work / "corpus"
    corpus.mkdir(exist_ok=True)
    program = programs / f"fuzz_{name}"
    command = [
        str(program),
        f"-dict={work / 'dictionary'}",
        f"-artifact_prefix={work}/",
        f"-max_len={target.most_bytes}",
        f"-timeout={SECONDS_FOR_ONE_INPUT}",
        "-rss_limit_mb=4096",
        "-print_final_stats=1",
        "-print_funcs=0",
        # Leaks are looked for once, at the end.
        "-detect_leaks=0",
        *([] if minutes else ["-seed=1", "-reload=0", f"-runs={target.seeded_runs}"]),
        *map(str, [corpus, work / "seeds", *(HERE / "regressions").glob(name)]),
    ]
    status, seconds = execute(command, work / "log", minutes and 60 * minutes)

    log = (work / "log").read_text(errors="replace")
    executions = EXECUTIONS.search(log)
    progress = list(PROGRESS.finditer(log))
    if status != 0 or not executions:
        report = log[progress[-1].start() :] if progress else log
        print(report[:8000], flush=True)
        print(f"{name}: FAILED after {seconds:.0f} s; {work / 'log'} has the whole report")
        for finding in re.findall(r"Test unit written to (.*)", log):
            print(f"To repeat it: ./dev exec {shlex.join([str(program), finding])}", flush=True)
        return False
    if max(map(int, CORPUS.findall(log)), default=0) < FEWEST_KEPT:
        print(f"{name}: FAILED, since libFuzzer kept next to no inputs to change", flush=True)
        return False
    edges = f", {int(progress[-1][2]):,} edges" if progress else ""
    print(f"{name}: clean; {int(executions[1]):,} inputs{edges}, {seconds:.0f} s", flush=True)
    return True


def positive(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ValueError(text)
    return float(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="CMake's tree")
    parser.add_argument("--work", type=Path, default=Path("build/fuzz"), help="for the corpora")
    parser.add_argument("--minutes", type=positive, help="of processor time for each target")
    parser.add_argument("targets", nargs="+", choices=TARGETS)
    args = parser.parse_args()

    _, most = resource.getrlimit(resource.RLIMIT_STACK)
    wanted = STACK_BYTES if most == resource.RLIM_INFINITY else min(STACK_BYTES, most)
    resource.setrlimit(resource.RLIMIT_STACK, (wanted, most))
    programs = args.build / "tests/fuzz"
    work = args.work if args.minutes else args.work / "seeded"
    if not args.minutes:
        for name in args.targets:
            shutil.rmtree(work / name, ignore_errors=True)
    results = [fuzz(name, programs, work / name, args.minutes) for name in args.targets]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
