"""`kernelpad-agent --triton`, on a stand-in for Triton, and the autotune table."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import kernels
from agent_process import KERNELPAD, PATIENCE, Agent, parent_of, wait_until
from socket_client import Client

STAND_IN_TRITON = str(Path(__file__).with_name("stand_in_triton"))

PRELUDE = """
import torch, triton, triton.language as tl
x = torch.arange(64.0, device="cuda")
"""

ADDS_IN_PLACE = """
@triton.jit
def {name}(x, out):
    i = tl.arange(0, 64)
    tl.store(out + i, tl.load(out + i) + tl.load(x + i))
    {more}

out = torch.ones_like(x)
{name}[(1,)](x, out, {options})
assert torch.equal(out, x + 1)
"""

# The stand-in subtracts for a kernel that is called `wrong`.
FLOORS = """
@triton.jit
def {name}(x, out):
    i = tl.arange(0, 64)
    tl.store(out + i, tl.maximum(tl.load(x + i) + 1e-4, 0.0))

{name}[(1,)]((x == 0).float(), torch.zeros_like(x))
"""

TUNED = """
@triton.autotune([triton.Config({"B": 16}), triton.Config({"B": 32}), triton.Config({"B": 128}),
                  triton.Config({"B": 64}, num_stages=2)], key=["n"])
@triton.jit
def grow(x, n, B: tl.constexpr):
    tl.static_assert(B < 128, "too wide")
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.atomic_add(x + i, 1.0, i < n)
    tl.device_print("launched", n, hex=False)

grow[(2,)](x, 64)
print(x.sum().item() - 2016 == min(64, 2 * grow.best_config.kwargs["B"]))
"""


def adds(name, more="", options=""):
    return ADDS_IN_PLACE.format(name=name, more=more, options=options)


def with_triton(*options, **variables):
    return Agent("--triton", sys.executable, *options, PYTHONPATH=STAND_IN_TRITON, **variables)


class TritonTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.agent = cls.enterClassContext(with_triton())

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def kernelpad(self, code, *options, command="run", agent=None, status=0):
        script = self.folder / "script.py"
        script.write_text(PRELUDE + code)
        words = [KERNELPAD, command, script, "--agent", (agent or self.agent).url, *options]
        done = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def tritons(self, code, agent=None):
        """What became of Triton's code for each kernel of a script, which must pass."""
        document = json.loads(self.kernelpad(code, "--timings", "--json", agent=agent).stdout)
        return {timing["kernel"]: timing["triton"] for timing in document["timings"]}

    def test_both_times_are_shown_and_results_are_compared(self):
        lines = self.kernelpad(adds("right") + adds("wrong"), "--timings").stderr.splitlines()
        self.assertRegex(lines[0], r"^right\[\(1, 1, 1\)\]: .* emulated .* 0 B shared")
        self.assertRegex(lines[1], r"^  Triton 3\.6\.0: .* emulated .* 100000 B shared")
        self.assertEqual(lines[2], "  results are identical")
        self.assertIn("RESULTS DIFFER: 63 of the 64 elements of `out` differ", lines[5])

    def test_small_values_that_only_one_side_writes_are_a_difference(self):
        found = self.tritons(FLOORS.format(name="wrong") + FLOORS.format(name="right"))
        self.assertEqual(found["right"]["agreement"], "identical")
        self.assertIn("63 of the 64 elements of `out` are written by", found["wrong"]["difference"])

    def test_json_holds_timings_and_differences(self):
        document = json.loads(
            self.kernelpad(adds("add"), "--timings", "--compare", "--json").stdout
        )
        (timing,) = document["timings"]
        self.assertEqual((timing["grid"], timing["clock"]), ([1, 1, 1], "emulator"))
        self.assertGreater(min(timing["medianMs"], timing["triton"]["medianMs"]), 0)
        self.assertEqual(timing["triton"]["agreement"], "identical")
        self.assertEqual([one["differing"] for one in document["differences"]], [0])

    def test_each_kernel_that_fails_says_why_and_the_next_one_works(self):
        cases = {
            "refused": ({}, "Triton 3.6.0 refuses the kernel: no such layout"),
            "dies": ({}, "ended while compiling the kernel: exit status 7"),
            "faults": ({}, "a kernel failed on the GPU"),
            "scratch": ({}, "scratch memory"),
            "clustered": ({"options": "num_ctas=2"}, "num_ctas"),
            "prints": ({"more": "tl.device_print('n', 1)"}, "prints or asserts"),
            "casts": ({"more": "tl.store(x, tl.load(x), out.to(tl.int64) != 0)"}, "addresses"),
        }
        code = "".join(adds(name, **parts) for name, (parts, _) in cases.items())
        found = self.tritons(code + adds("last"))
        for name, (_, words) in cases.items():
            self.assertIn(words, found[name].get("problem", ""), name)
        self.assertEqual(found["last"]["agreement"], "identical")

    def test_a_helper_that_hangs_is_replaced_and_none_outlives_the_agent(self):
        with with_triton("--triton-timeout", "6") as agent:
            found = self.tritons(adds("hangs") + adds("next"), agent)
            runners = agent.runners()
            processes = (int(entry.name) for entry in Path("/proc").glob("[0-9]*"))
            helpers = [process for process in processes if parent_of(process) in runners]
        self.assertIn("still compiling the kernel after 6 s", found["hangs"]["problem"])
        self.assertEqual(found["next"]["agreement"], "identical")
        self.assertTrue(helpers)
        wait_until(lambda: not any(map(parent_of, helpers)))

    def test_a_triton_that_cannot_be_used_is_named_and_our_run_works(self):
        (self.folder / "triton.py").write_text("raise ImportError('no such module')")
        for start, words in [
            (lambda: Agent("--triton", self.folder / "absent"), "absent cannot be run"),
            (lambda: Agent("--triton", "false"), "ended while starting: exit status 1"),
            (
                lambda: Agent("--triton", sys.executable, PYTHONPATH=str(self.folder)),
                "cannot import Triton: ImportError: no such module",
            ),
            (
                lambda: with_triton("--triton-timeout", "1", STAND_IN_RELEASE="hangs"),
                "still starting after 1 s",
            ),
            (lambda: with_triton(STAND_IN_RELEASE="3.2.0"), "which Triton 3.2.0 may refuse"),
        ]:
            with self.subTest(words), start() as agent:
                said = self.kernelpad(adds("add"), "--timings", agent=agent).stderr
                self.assertIn(words, said)
                self.assertIn("add[(1, 1, 1)]: ", said)

    def test_both_listings_are_written_with_the_launchs_options(self):
        code = adds("add", options="num_stages=2, enable_fp_fusion=False")
        code += "add[(1,)](x, out, num_stages=4)" + adds("refused") + adds("scratch")
        said = self.kernelpad(code, "--out", self.folder, command="ir").stderr
        heads = {path.name: path.read_text()[:80] for path in self.folder.glob("*.ptx")}
        self.assertIn(
            "Triton 3.6.0\n// num_stages=2, enable_fp_fusion=False", heads["add.triton.ptx"]
        )
        self.assertIn("num_stages=4, enable_fp_fusion=True", heads["add.2.triton.ptx"])
        self.assertNotIn("Triton", heads["add.ptx"])
        self.assertIn("scratch.triton.ptx", heads)
        self.assertNotIn("refused.triton.ptx", heads)
        self.assertIn("no PTX of Triton's for refused", said)

    def test_a_script_can_run_on_either_compiler_alone(self):
        self.kernelpad(adds("add"), "--compiler", "triton")
        wrong = self.kernelpad(adds("wrong"), "--compiler", "triton", status=1)
        self.assertIn("AssertionError", wrong.stderr)
        ours = self.kernelpad(adds("wrong"), "--compiler", "kernelpad", "--timings")
        self.assertNotIn("Triton", ours.stderr)
        with Agent() as plain:
            refused = self.kernelpad(adds("add"), "--compiler", "triton", agent=plain, status=1)
        self.assertIn("--triton PYTHON", refused.stderr)

    def test_triton_is_given_only_verified_ir(self):
        with Client(self.agent) as client:
            fields = {"architecture": 80, "by_triton": True, "timed": True}
            self.assertEqual(client.ask("compile", b"import os", **fields)["kind"], "InvalidIR")
            self.assertGreater(client.ask("compile", kernels.ADD, **fields)["milliseconds"], 0)

    def test_the_autotune_table_changes_neither_output_nor_results(self):
        done = self.kernelpad(TUNED, "--timings", "--json", "--compiler", "kernelpad")
        document = json.loads(done.stdout)
        self.assertEqual(document["stdout"].count("launched"), 2)
        self.assertEqual(document["stdout"].splitlines()[-1], "True")
        self.assertEqual(len(document["timings"]), 1)
        (tuning,) = document["tunings"]
        self.assertEqual(
            [config.get("chosen", False) for config in tuning["configs"]].count(True), 1
        )
        rows = done.stderr.splitlines()
        self.assertEqual(rows[0], "Autotune of grow for n=64 (* is chosen; times are emulated):")
        self.assertRegex(rows[2], r"1  B=16, .* DIFFER: 32 of the 64 elements of `x` differ")
        self.assertRegex(rows[3], r"2  B=32, .* reference$")
        self.assertRegex(rows[4], r"3  B=128, .* refused: .*too wide")
        self.assertRegex(
            rows[5], r"4  B=64, num_warps=4, num_stages=2 .*s +\d+ +0 B +\d+ B +agree$"
        )
