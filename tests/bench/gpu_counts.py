"""Compares the agent's PTX with real Triton's, for the same TTIR, on the emulator.

It prints counts, never a GPU's times; docs/gpu-performance.md defines them. The status is 1 if a
result is wrong or a limit is missed.
"""

import argparse
import hashlib
import json
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "agent"))

from agent_process import BUILD, KERNELPAD, KERNELPAD_AGENT, STAND_IN, Agent  # noqa: E402
from socket_client import Client  # noqa: E402

KERNELS = [
    "add",
    "softmax",
    "layer_norm",
    "transpose",
    "embedding",
    "matmul",
    "desc_matmul",
    "attention",
]
# The most that each may be, as a multiple of Triton's.
LIMITS = {"instructions": 1.15, "sectors": 1.05, "bank_conflicts": 1.05}
COMPILE_TIME_LIMIT = 1 / 3
COMPILE_REPEATS = 5


class Case(NamedTuple):
    name: str
    script: Path
    arguments: list[str]

    @staticmethod
    def named(name):
        if name in KERNELS:
            return Case(name, HERE / "gpu.py", ["small", "once", name])
        if not Path(name).is_file():
            raise argparse.ArgumentTypeError(f"'{name}' is neither a kernel's name nor a script")
        return Case(Path(name).stem, Path(name), [])


class Pair(NamedTuple):
    """The emulator's records of one kernel's first launch, with what ptxas adds to them."""

    ours: dict
    triton: dict

    @property
    def name(self):
        return self.ours["kernel"].removesuffix("_kernel")

    def misses(self):
        missed = [key for key, limit in LIMITS.items() if self.ours[key] > limit * self.triton[key]]
        if tensor_class(self.ours) != tensor_class(self.triton):
            missed.append("tensor cores")
        if self.ours["spills"] and not self.triton["spills"]:
            missed.append("spills")
        return missed


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.strip())
    return done.stdout + done.stderr


def tensor_class(record):
    opcodes = {spelling.partition(".")[0] for spelling in record["spellings"]}
    return "+".join(sorted(opcodes & {"mma", "wgmma"})) or "none"


def annotated_ptx(record):
    lines = record["ptx"].split("\n")
    for line, executions, sectors, conflicts in record["lines"]:
        lines[line - 1] += f"  // x{executions}"
        lines[line - 1] += f", {sectors} sectors" if sectors else ""
        lines[line - 1] += f", {conflicts} conflicts" if conflicts else ""
    return "\n".join(lines)


class Bench:
    """An agent on one emulated architecture. A context manager."""

    def __init__(self, options, architecture):
        self.options = options
        self.architecture = architecture
        self.folder = options.out / f"sm_{architecture}"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / "launches.jsonl"
        self.agent = Agent(
            *(["--triton", options.triton] if options.triton else []),
            program=options.agent,
            driver=options.driver,
            KERNELPAD_EMULATOR_ARCH=str(architecture),
            KERNELPAD_EMULATOR_COUNTS=str(self.log),
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.agent.__exit__(*error)

    def ttir_of(self, case):
        """That of each kernel's first launch."""
        folder = self.options.out / "ttir" / case.name
        for stale in folder.glob("*.ttir"):
            stale.unlink()
        output_of(self.options.kernelpad, "ir", case.script, "--out", folder, *case.arguments)
        return [path.read_bytes() for path in sorted(folder.glob("*.ttir")) if "." not in path.stem]

    def assembler_figures(self, record, side):
        path = self.folder / f"{record['kernel']}.{side}.ptx"
        path.write_text(annotated_ptx(record))
        target = re.search(r"^\.target (\w+)", record["ptx"], re.MULTILINE)[1]
        report = output_of(self.options.ptxas, "-v", f"-arch={target}", path, "-o", "/dev/null")
        return {
            "registers": int(re.search(r"Used (\d+) registers", report)[1]),
            "spills": sum(map(int, re.findall(r"(\d+) bytes spill stores", report))),
            "warnings": sorted(set(re.findall(r"\(C\d+\) (.*)", report))),
        }

    def records_of(self, case, side):
        """By kernel. It raises unless the script's own checks pass."""
        self.log.write_text("")
        compiler = ["--compiler", "triton"] if side == "triton" else []
        command = ["run", "--agent", self.agent.url, *compiler, case.script, *case.arguments]
        output_of(self.options.kernelpad, *command)
        records = {}
        for record in map(json.loads, self.log.read_text().splitlines()):
            records.setdefault(record["kernel"], record)
        return {name: r | self.assembler_figures(r, side) for name, r in records.items()}

    def triton_records_of(self, case):
        inputs = hashlib.sha256(b"".join([case.script.read_bytes(), *self.ttir_of(case)]))
        kept = self.folder / f"{case.name}.{inputs.hexdigest()[:12]}.json"
        if not (self.options.quick and kept.exists()):
            kept.write_text(json.dumps(self.records_of(case, "triton")))
        return json.loads(kept.read_text())

    def pairs_of(self, case):
        ours, triton = self.records_of(case, "ours"), self.triton_records_of(case)
        return [Pair(ours[name], triton[name]) for name in ours]

    def compile_milliseconds(self, ttir):
        """Ours and Triton's, each the best of several. The two take turns."""
        times = {False: [], True: []}
        with Client(self.agent) as client:
            for by_triton in [False, True] * COMPILE_REPEATS:
                reply = client.ask(
                    "compile", ttir, architecture=self.architecture, by_triton=by_triton, timed=True
                )
                if reply["type"] != "compiled":
                    raise RuntimeError(reply["message"])
                times[by_triton].append(reply["milliseconds"])
        return min(times[False]), min(times[True])


def print_table(rows):
    """As Markdown, so that it can go into the manual."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in [rows[0], ["-" * width for width in widths], *rows[1:]]:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |")
    print(flush=True)


def side_by_side(ours, triton, with_ratio=False):
    ratio = f" ({ours / triton:.2f})" if with_ratio and triton else ""
    return f"{ours} / {triton}{ratio}"


def print_counts(pairs):
    plain = ["barriers", "registers", "spills"]
    headings = ["kernel", *LIMITS, *plain, "tensor cores", "limits missed"]
    rows = [[heading.replace("_", " ").capitalize() for heading in headings]]
    rows += [
        [
            pair.name,
            *(
                side_by_side(*(side[key] for side in pair), key in LIMITS)
                for key in [*LIMITS, *plain]
            ),
            side_by_side(*map(tensor_class, pair)),
            ", ".join(pair.misses()).replace("_", " ") or "none",
        ]
        for pair in pairs
    ]
    print_table(rows)
    for pair in pairs:
        for side, record in pair._asdict().items():
            for warning in record["warnings"]:
                print(f"ptxas on {pair.name}, {side}: {warning}\n")


def print_breakdown(pairs, field):
    names = sorted({name for pair in pairs for side in pair for name in side[field]})
    rows = [[field.capitalize(), *(pair.name for pair in pairs)]]
    for name in names:
        counts = ([side[field].get(name, 0) for side in pair] for pair in pairs)
        rows.append([name, *(side_by_side(*both) if any(both) else "" for both in counts)])
    print_table(rows)


def compare_counts(bench, cases):
    """Says whether all is right and within the limits."""
    pairs, are_right = [], True
    for case in cases:
        try:
            pairs += bench.pairs_of(case)
        except RuntimeError as error:
            print(f"{case.name} FAILED: {error}\n")
            are_right = False
    print(f"sm_{bench.architecture}: ours / Triton's (ratio). Both results below are right.\n")
    print_counts(pairs)
    print_breakdown(pairs, "classes")
    for pair in pairs if bench.options.spellings else []:
        print_breakdown([pair], "spellings")
    return are_right and not any(pair.misses() for pair in pairs)


def compare_compile_times(bench, cases):
    """Gives the ratios."""
    rows, ratios = [["Kernel", "TTIR to PTX, ms"]], []
    for case in cases:
        for ttir in bench.ttir_of(case):
            ours, triton = bench.compile_milliseconds(ttir)
            ratios.append(ours / triton)
            rows.append([case.name, side_by_side(round(ours, 1), round(triton, 1), True)])
    print_table(rows)
    return ratios


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "cases",
        nargs="*",
        type=Case.named,
        metavar="CASE",
        help=f"{', '.join(KERNELS)}, or a script",
    )
    add("--arch", type=int, action="append", choices=[80, 86, 89, 90], help="80 and 90 unless told")
    add("--triton", metavar="PYTHON", help="a Python that has Triton")
    add("--quick", action="store_true", help="reuse Triton's kept counts, and time no compiler")
    add("--spellings", action="store_true", help="also count each instruction by its spelling")
    add("--agent", default=KERNELPAD_AGENT)
    add("--kernelpad", default=KERNELPAD)
    add("--driver", default=STAND_IN)
    add("--ptxas", default=os.environ.get("KERNELPAD_PTXAS", "ptxas"))
    add("--out", type=Path, default=BUILD / "bench-gpu", help="for PTX with counts on each line")
    options = parser.parse_args()
    if not options.triton and not options.quick:
        parser.error("it needs --triton, or --quick after a run with that")
    return options


def main():
    options = parse_options()
    cases = options.cases or list(map(Case.named, KERNELS))
    passed, ratios = True, []
    for architecture in options.arch or [80, 90]:
        with Bench(options, architecture) as bench:
            passed &= compare_counts(bench, cases)
            ratios += [] if options.quick else compare_compile_times(bench, cases)
    limits = ", ".join(f"{key.replace('_', ' ')} {limit}" for key, limit in LIMITS.items())
    print(f"Limits, as ratios: {limits}, compile time {COMPILE_TIME_LIMIT:.2f}.")
    if ratios:
        mean = statistics.geometric_mean(ratios)
        passed &= mean <= COMPILE_TIME_LIMIT
        print(f"TTIR to PTX: {mean:.2f} of Triton's time, as a geometric mean.")
    print("All limits are met." if passed else "Not all limits are met.")
    return 0 if passed else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, RuntimeError) as error:
        sys.exit(str(error))
