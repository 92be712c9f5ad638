"""`kernelpad run --profile`. Every expected count is worked out by hand from docs/profile.md."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from command_case import BIN, TIMEOUT

FIELDS = ("loadedBytes", "storedBytes", "flops", "lanes", "maskedLanes", "sectors", "usedBytes")

IMPORTS = """import torch, triton, triton.language as tl
def ones(*shape, dtype=torch.float32): return torch.ones(*shape, dtype=dtype, device="cuda")
"""
ADD = """
@triton.jit
def add(x, y, out, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    a = tl.load(x + i, mask=i < n)  # a
    b = tl.load(y + i, mask=i < n)  # b
    c = a + b  # sum
    tl.store(out + i, c, mask=i < n)  # store
add[(4,)](ones(1000), ones(1000), ones(1000), 1000, BLOCK=256)
"""
KERNELS = """
@triton.jit
def patterns(x, half, ids):
    i = tl.arange(0, 64)
    tl.load(x + i * 2)  # every other
    tl.load(x + i * 8)  # one to a sector
    tl.load(x + i + 1)  # shifted
    tl.load(x + 63 - i)  # backwards
    tl.load(x + i * 0)  # one address
    tl.load(x + i[:, None] + i[None, :])  # overlapping rows
    tl.load(x + i, mask=i % 16 == 0)  # sparse mask
    tl.load(x + i, mask=i < 0)  # no lane
    tl.load(half + i[:, None] + tl.arange(0, 4)[None, :] * 64)  # columns
    rows = tl.load(ids + tl.arange(0, 4))
    tl.load(x + rows)  # gather
patterns[(1,)](ones(512), ones(256, dtype=torch.float16), torch.tensor([9, 0, 9, 15]).cuda())

@triton.jit
def matmul(a, b, c, N: tl.constexpr, K: tl.constexpr):
    rows = tl.program_id(0) * 32 + tl.arange(0, 32)[:, None]
    columns = tl.program_id(1) * 16 + tl.arange(0, 16)[None, :]
    total = tl.zeros((32, 16), tl.float32)
    for first in range(0, K, 16):
        k = first + tl.arange(0, 16)
        left = tl.load(a + rows * K + k[None, :])  # left
        right = tl.load(b + k[:, None] * N + columns)  # right
        total = tl.dot(left, right, total)  # dot
    tl.store(c + rows * N + columns, total)  # product
matmul[(2, 3)](ones(64, 80, dtype=torch.float16), ones(80, 48, dtype=torch.float16),
               ones(64, 48), N=48, K=80)

@triton.jit
def atomics(bins, lock):
    i = tl.arange(0, 32)
    tl.atomic_add(bins + i % 4, 1.0, mask=i < 20)  # float add
    tl.atomic_add(lock, 1)  # integer add
    tl.atomic_cas(lock, 0, 1)  # swap
bins = torch.zeros(4, device="cuda")
atomics[(3,)](bins, ones(1, dtype=torch.int32))
assert bins.tolist() == [15.0] * 4

@triton.jit
def affine(x):
    return x * 2.0 + 1.0  # helper
@triton.jit
def combine(a, b):
    return a * b + b
@triton.jit
def arithmetic(x):
    v = tl.load(x + tl.arange(0, 4)[:, None] * 8 + tl.arange(0, 8)[None, :])
    v = affine(affine(v))
    for _ in range(tl.program_id(0)):
        v = tl.fma(v, v, v)  # loop
    if tl.program_id(0) == 1:
        v = tl.exp(v)  # branch
    v = tl.where(v > 0, tl.abs(v), v.to(tl.float16).to(tl.float32))  # free
    tl.sum(v, 1)  # reduction
    tl.cumsum(v, 0)  # scan
    tl.reduce(v, 1, combine)  # own reduction
arithmetic[(3,)](ones(32))
"""


def counts(loaded=0, stored=0, flops=0, lanes=0, masked=0, sectors=0, used=0):
    return dict(zip(FIELDS, (loaded, stored, flops, lanes, masked, sectors, used), strict=True))


def by_comment(profile):
    """The counts of each line that ends in a comment, by that comment."""
    lines = [(line["text"].partition("  # ")[2], line) for line in profile["lines"]]
    return {name: {field: line[field] for field in FIELDS} for name, line in lines if name}


class NativeTest(unittest.TestCase):
    program = "kernelpad"

    @classmethod
    def setUpClass(cls):
        launches = cls.profile(ADD + KERNELS)["profile"]["launches"]
        cls.profiles = {launch["kernel"]: launch for launch in launches}

    @classmethod
    def run_script(cls, script, *options):
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "a.py").write_text(IMPORTS + script)
            command = [BIN.resolve() / cls.program, "run", "a.py", "--profile", *options]
            return subprocess.run(
                command, cwd=folder, capture_output=True, text=True, timeout=TIMEOUT, check=False
            )

    @classmethod
    def profile(cls, script, *options):
        return json.loads(cls.run_script(script, "--json", *options).stdout)

    def test_add_counts_live_lanes_for_bytes_and_all_lanes_for_flops(self):
        add = self.profiles["add"]
        access = {"lanes": 1024, "masked": 24, "sectors": 125, "used": 4000}
        load, store = counts(loaded=4000, **access), counts(stored=4000, **access)
        expected = {"a": load, "b": load, "sum": counts(flops=1024), "store": store}
        self.assertEqual(by_comment(add), expected)
        self.assertEqual(add["total"], counts(8000, 4000, 1024, 3072, 72, 375, 12000))
        self.assertEqual(add["footprintBytes"], 12000)
        self.assertEqual(add["roofline"]["intensity"], 1024 / 12000)
        self.assertEqual((add["roofline"]["roof"], add["roofline"]["side"]), ("float32", "memory"))

    def test_sectors_follow_the_pattern_of_an_access(self):
        expected = {
            "every other": counts(256, lanes=64, sectors=16, used=256),
            "one to a sector": counts(256, lanes=64, sectors=64, used=256),
            "shifted": counts(256, lanes=64, sectors=9, used=256),
            "backwards": counts(256, lanes=64, sectors=8, used=256),
            "one address": counts(256, lanes=64, sectors=1, used=4),
            "overlapping rows": counts(64 * 64 * 4, lanes=64 * 64, sectors=16, used=127 * 4),
            "sparse mask": counts(16, lanes=64, masked=60, sectors=4, used=16),
            "no lane": counts(lanes=64, masked=64),
            "columns": counts(512, lanes=256, sectors=16, used=512),
            "gather": counts(16, lanes=4, sectors=2, used=12),
        }
        self.assertEqual(by_comment(self.profiles["patterns"]), expected)

    def test_matmul_asks_for_more_than_its_footprint(self):
        matmul = self.profiles["matmul"]
        steps = 6 * 5
        left, right, product = steps * 32 * 16 * 2, steps * 16 * 16 * 2, 64 * 48 * 4
        flops = 2 * 64 * 48 * 80
        expected = {
            "left": counts(left, lanes=left // 2, sectors=steps * 32, used=left),
            "right": counts(right, lanes=right // 2, sectors=steps * 16, used=right),
            "dot": counts(flops=flops),
            "product": counts(stored=product, lanes=64 * 48, sectors=product // 32, used=product),
        }
        self.assertEqual(by_comment(matmul), expected)
        footprint = 64 * 80 * 2 + 80 * 48 * 2 + product
        roofline = matmul["roofline"]
        self.assertEqual(roofline["intensity"], flops / (left + right + product))
        self.assertEqual(roofline["footprintIntensity"], flops / footprint)
        self.assertEqual(roofline["roof"], "16-bit tensor cores")
        self.assertAlmostEqual(roofline["ridge"], 989.4 / 3.35)

    def test_an_atomic_both_loads_and_stores(self):
        scalar = counts(12, 12, lanes=3, sectors=3, used=12)
        expected = {
            "float add": counts(240, 240, flops=60, lanes=96, masked=36, sectors=3, used=48),
            "integer add": scalar,
            "swap": scalar,
        }
        self.assertEqual(by_comment(self.profiles["atomics"]), expected)
        self.assertEqual(self.profiles["atomics"]["footprintBytes"], 4 * 32)

    def test_flops_of_helpers_loops_branches_and_reductions(self):
        expected = {
            "helper": 3 * 2 * 2 * 32,
            "loop": (0 + 1 + 2) * 2 * 32,
            "branch": 32,
            "reduction": 3 * 4 * 7,
            "scan": 3 * 8 * 3,
            "own reduction": 3 * 4 * 7 * 2,
        }
        lines = by_comment(self.profiles["arithmetic"])
        self.assertEqual({name: line["flops"] for name, line in lines.items()}, expected)

    def test_checks_change_no_count_and_the_rehearsal_leaves_no_trace(self):
        checked = self.profile(ADD + KERNELS, "--check")
        self.assertEqual(checked["status"], 0, checked["diagnostics"])
        self.assertEqual(checked["profile"]["launches"], list(self.profiles.values()))

    def test_the_table_merges_equal_launches_and_survives_a_failure(self):
        script = f"""{ADD}
add[(4,)](ones(1000), ones(1000), ones(1000), 1000, BLOCK=256)
for n in range(2, 22): add[(1,)](ones(32), ones(32), ones(32), n, BLOCK=32)
@triton.jit
def stray(x):
    tl.device_print("once")
    tl.store(x + tl.program_id(0), 1.0)
stray[(3,)](ones(1))
"""
        result = self.run_script(script)
        self.assertEqual((result.returncode, result.stdout.count("once")), (1, 2))
        for pattern in (
            r"profile of add: grid \(4, 1, 1\), each of 2 launches",
            r"\n +7 +4,000 +- +- +2\.3% +125 +100%  a = tl\.load",
            r"\n +total +8,000 +4,000 +1,024 +2\.3% +375 +100%\n",
            r"0\.0853 FLOP/byte",
            r"profile of stray: .* up to its failure",
            r"Not shown: 5 launches",
            r"counts, not GPU times",
            r"published peaks of the NVIDIA H100 SXM",
        ):
            self.assertRegex(result.stderr, pattern)


class WasmTest(NativeTest):
    program = "kernelpad-wasm"
