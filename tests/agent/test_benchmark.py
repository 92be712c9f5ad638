"""The GPU benchmark's kernels keep within their limits, and its harness judges them rightly."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from agent_process import PATIENCE, ROOT, Agent
from test_triton import PRELUDE, STAND_IN_TRITON, adds

BENCH = ROOT / "tests" / "bench"
sys.path.append(str(BENCH))

from gpu_counts import KERNELS, Pair  # noqa: E402

# What `./dev bench-gpu` counts for Triton 3.6.0, in the order of KERNELS. On sm_80 its code for
# descriptors is far slower, so `desc_matmul` is held to the counts of `matmul` there.
TRITON_SECTORS = [6144, 8192, 8208, 4096, 8256, 53248, 53248, 90112]
TRITON_INSTRUCTIONS = {
    80: [3264, 13248, 19712, 4896, 3072, 72624, 72624, 372528],
    90: [3264, 13248, 19712, 4896, 3072, 40064, 26240, 260432],
}
TRITON_PRODUCTS = {80: "mma", 90: "wgmma"}
WITH_PRODUCTS = ("matmul", "desc_matmul", "attention")

COPIES_BETWEEN_VIEWS = """
@triton.jit
def copy(x, out):
    for row in tl.range(4, num_stages=3):
        tl.store(out + row * 8 + tl.arange(0, 8), tl.load(x + row * 8 + tl.arange(0, 8)))

copy[(1,)](x[:32], x[32:])
assert x.tolist() == 2 * list(range(32))
"""


def record(instructions, sectors, product=None, bank_conflicts=0, spills=0):
    spellings = {f"{product}.sync": 1} if product else {}
    counts = {"instructions": instructions, "sectors": sectors, "bank_conflicts": bank_conflicts}
    return {**counts, "spellings": spellings, "spills": spills}


class BenchmarkTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def counted_launches(self, architecture):
        log = self.folder / f"{architecture}.jsonl"
        with Agent(
            KERNELPAD_EMULATOR_ARCH=str(architecture), KERNELPAD_EMULATOR_COUNTS=log
        ) as agent:
            done = agent.run(BENCH / "gpu.py", "small", "once")
        self.assertEqual(done.stdout, "".join(f"{name} ok\n" for name in KERNELS), done.stderr)
        return map(json.loads, log.read_text().splitlines())

    def test_each_kernel_is_right_and_does_no_more_than_the_limits_allow(self):
        for architecture, instructions in TRITON_INSTRUCTIONS.items():
            launches = self.counted_launches(architecture)
            for name, ours, *counts in zip(
                KERNELS, launches, instructions, TRITON_SECTORS, strict=True
            ):
                product = TRITON_PRODUCTS[architecture] if name in WITH_PRODUCTS else None
                with self.subTest(name, architecture=architecture):
                    self.assertEqual(
                        Pair(ours | {"spills": 0}, record(*counts, product)).misses(), []
                    )

    def test_views_of_one_tensor_are_timed_with_the_code_that_is_shown(self):
        script, log = self.folder / "views.py", self.folder / "views.jsonl"
        script.write_text(PRELUDE + COPIES_BETWEEN_VIEWS)
        with Agent(KERNELPAD_EMULATOR_COUNTS=log) as agent:
            done = agent.run("--timings", script)
        self.assertEqual(done.returncode, 0, done.stderr)
        launches = map(json.loads, log.read_text().splitlines())
        *timed, for_results = ("cp.async" in launch["ptx"] for launch in launches)
        self.assertEqual((set(timed), for_results), ({True}, False))

    def test_each_limit_can_be_missed(self):
        triton = record(100, 100, "wgmma")
        self.assertEqual(Pair(record(114, 105, "wgmma"), triton).misses(), [])
        self.assertEqual(
            Pair(record(116, 106, "mma", bank_conflicts=1, spills=4), triton).misses(),
            ["instructions", "sectors", "bank_conflicts", "tensor cores", "spills"],
        )

    def test_the_command_prints_both_sides_and_fails_for_a_wrong_result(self):
        wrong = self.folder / "wrong.py"
        wrong.write_text(PRELUDE + adds("wrong"))
        options = ["--triton", sys.executable, "--arch", "80", "--out", self.folder]
        done = subprocess.run(
            [sys.executable, BENCH / "gpu_counts.py", *options, "add", wrong],
            env={**os.environ, "PYTHONPATH": STAND_IN_TRITON},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("wrong FAILED", done.stdout)
        self.assertRegex(done.stdout, r"\| add +\| (\d+) / \1 \(1\.00\) \| 6144 / 6144 \(1\.00\)")
        self.assertIn("as a geometric mean", done.stdout)
        self.assertIn(
            "x64, 1024 sectors", (self.folder / "sm_80" / "add_kernel.ours.ptx").read_text()
        )
