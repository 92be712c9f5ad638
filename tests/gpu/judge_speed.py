"""Judges the times that `check-gpu bench` has left in FOLDER/NAME for each NAME.

Its arguments are `gpu` or `emulator`, FOLDER and the names. It prints a table, then lines that
start with `pass`, `FAIL` or `skip`.
"""

import json
import re
import sys
from pathlib import Path

# The least share of Triton's speed.
MEMORY_BOUND_GOAL = 0.97
GOALS = {"matmul": 0.85, "desc_matmul": 0.85, "attention": 0.85}
TIMER_TOLERANCE = 0.03


def read(path):
    return path.read_text() if path.exists() else ""


def printed_ms(path):
    """The benchmark prints a kernel's name and its time."""
    found = re.fullmatch(r"\w+ ([\d.]+)\n", read(path))
    return float(found[1]) if found else None


def instructions(ptx):
    """Without comments and debugging data, which name temporary files."""
    code = re.split(r"\n\s*\.(?:file|section)\b", ptx)[0]
    return re.sub(r"//.*|\.loc\s.*|\$L__tmp\d+:", "", code).split()


class Kernel:
    def __init__(self, folder):
        self.name = folder.name
        try:
            timing = json.loads(read(folder / "timings.json"))["timings"][0]
        except (ValueError, IndexError):
            timing = {}
        self.triton = timing.get("triton", {})
        self.our_ms, self.tritons_ms = timing.get("medianMs"), self.triton.get("medianMs")
        self.our_timer_ms = printed_ms(folder / "our-timer.txt")
        self.real_timer_ms = printed_ms(folder / "real.txt")
        timed = [instructions(read(path)) for path in folder.glob("*.triton.ptx")]
        self.is_same_code = instructions(read(folder / "real.ptx")) in timed
        self.speed = ratio(self.tritons_ms, self.our_ms)
        self.timer = ratio(self.our_timer_ms, self.real_timer_ms)

    def row(self):
        times = [self.our_ms, self.tritons_ms, self.speed]
        times += [self.our_timer_ms, self.real_timer_ms, self.timer]
        return [self.name, *("-" if figure is None else f"{figure:.4f}" for figure in times)]

    def checks(self):
        """Each is its name, whether it holds, and whether that depends on a clock."""
        goal = GOALS.get(self.name, MEMORY_BOUND_GOAL)
        why = self.triton.get("problem") or self.triton.get("difference")
        agrees = self.triton.get("agreement") in ("identical", "rounding")
        yield "results agree with Triton's" + (f" ({why})" if why else ""), agrees, False
        yield f"at least {goal}x Triton's speed", (self.speed or 0) >= goal, True
        yield "both timers were given the same PTX", self.is_same_code, False
        is_close = abs((self.timer or 0) - 1) <= TIMER_TOLERANCE
        yield f"our timer is within {TIMER_TOLERANCE:.0%} of do_bench", is_close, True


def ratio(first, second):
    return first / second if first and second else None


def main():
    clock, folder, *names = sys.argv[1:]
    kernels = [Kernel(Path(folder) / name) for name in names]
    titles = ["", "ours, ms", "Triton, ms", "speed", "our timer", "do_bench", "ratio"]
    print(f"\n{'':12}{'Both compilers, by our timer':>36}{'Triton, by both timers':>36}")
    for first, *rest in [titles, *(kernel.row() for kernel in kernels)]:
        print(f"{first:12}" + "".join(f"{cell:>12}" for cell in rest))
    print("These times are the emulator's, and mean nothing.\n" if clock == "emulator" else "")
    for kernel in kernels:
        for name, holds, is_timed in kernel.checks():
            if is_timed and clock == "emulator":
                print(f"skip  {kernel.name}: {name}")
            else:
                print(f"{'pass' if holds else 'FAIL'}  {kernel.name}: {name}")


if __name__ == "__main__":
    main()
