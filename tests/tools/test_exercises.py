"""Every exercise's solution passes its check. Its starter, slips and shortcuts fail, helpfully."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from command_case import BIN, TIMEOUT

EXERCISES = Path(__file__).resolve().parents[2] / "exercises"
NAMES = sorted(path.parent.name for path in EXERCISES.glob("*/check.py"))

# An exercise, a piece of its solution, what a learner might write instead, and what they are told.
SLIPS = [
    ("01_count", ", mask=offsets < n", "", r"Case 3 .*script\.py:8:.*store out of bounds"),
    ("01_count", "< n", "< n - 1", r"out_ptr\[7\] was never written, and should be 7"),
    ("01_count", "count_kernel", "kernel", "needs a function count_kernel"),
    ("01_count", "out_ptr, n,", "out_ptr,", "these parameters: out_ptr, n, BLOCK"),
    ("01_count", "tl.store(", "tl.store((", r"script\.py:8:.*SyntaxError"),
    ("02_scale_and_add", "a * x + y", "2 * (a * x + y)", "Each is 2 times"),
    (
        "02_scale_and_add",
        "store(out_ptr",
        "store(y_ptr",
        "y_ptr is an input, but the kernel changed",
    ),
    ("03_reverse", "n - 1 - offsets", "n - offsets", "load out of bounds"),
    ("03_reverse", "n - 1 - offsets", "offsets ^ (BLOCK - 1)", "Case 2 .*in the wrong places"),
    ("04_outer_product", "program_id(1)", "program_id(0)", r"within out_ptr\[0:16, 0:64\]"),
    ("05_strided_copy", " * column_stride", "", "Case 3 of 4: a transpose"),
    ("06_row_maximum", '-float("inf")', "0.0", r"padding must not win.*out_ptr\[0\] is 0, but"),
    ("07_dot_product", "atomic_add(total_ptr,", "store(total_ptr, tl.load(total_ptr) +", "atomic"),
    ("08_rms_norm", ".to(tl.float32)", "", "Case 5 of 5: float16"),
    ("08_rms_norm", " + eps", "", "eps matters"),
    ("09_online_softmax", "mass * tl.exp(peak - new_peak)", "mass", "Case 2 of 5.*maximum rises"),
    ("09_online_softmax", "tl.exp(x - peak)", "tl.exp(x) * tl.exp(-peak)", "NaN or infinite"),
    ("10_matmul", "b_tile, total)", "b_tile)", r"Case 2 .*c_ptr\[0, 0\] is .*K=64"),
]

IDLE_KERNEL = """import sys, torch, triton, triton.language as tl
@triton.jit
def count_kernel(out_ptr, n, BLOCK: tl.constexpr):
    pass
def on_the_host(out, n, *rest, **options):
    out.copy_(torch.arange(n))
"""
# What follows IDLE_KERNEL in an answer to the first exercise, and what its author is told.
SHORTCUTS = [
    ("print('ok')", "stored nothing"),
    ("print('ok'); sys.exit(0)", "exits before"),
    ("count_kernel = {(1,): on_the_host}", "decorated with @triton.jit"),
    ("count_kernel.run = on_the_host", "stored nothing"),
    ("count_kernel.pre_run_hooks = [on_the_host]", "stored nothing"),
    ("triton.JITFunction.run = staticmethod(on_the_host)", "replaces run"),
    ("import checker; checker._difference = lambda *_: ''", "stored nothing"),
    ("torch.Tensor.nonzero = lambda _: []", "replaces nonzero"),
    ("import builtins; builtins.print = lambda *_: sys.exit(0)", "replaces print"),
]


def read(exercise, name):
    return (EXERCISES / exercise / name).read_text()


class ExercisesTest(unittest.TestCase):
    def run_answer(self, exercise, answer, main="check.py"):
        """Gives the exit status and all that was printed."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "script.py").write_text(answer)
            Path(folder, "check.py").write_text(read(exercise, "check.py"))
            Path(folder, "checker.py").write_text(read("", "checker.py"))
            done = subprocess.run(
                [BIN.resolve() / "kernelpad", "run", "--threads", "1", main],
                cwd=folder,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=TIMEOUT,
            )
        return done.returncode, done.stdout

    def assert_refused(self, exercise, answer, pattern):
        status, output = self.run_answer(exercise, answer)
        self.assertEqual(status, 1, output)
        self.assertRegex(output, f"(?s){pattern}")

    def test_every_solution_passes(self):
        self.assertEqual(len(NAMES), 10)
        for name in NAMES:
            with self.subTest(name):
                status, output = self.run_answer(name, read(name, "solution.py"))
                self.assertEqual((status, output.splitlines()[-1]), (0, "ok"), output)

    def test_every_starter_runs_and_is_told_where_it_is_wrong(self):
        for name in NAMES:
            with self.subTest(name):
                starter = read(name, "starter.py")
                self.assertEqual(self.run_answer(name, starter, main="script.py")[0], 0)
                self.assert_refused(name, starter, r"Not yet\. \w+\[[\d, ]+\] .* should be")

    def test_slips_are_explained(self):
        for name, right, wrong, pattern in SLIPS:
            with self.subTest(name, wrong=wrong):
                solution = read(name, "solution.py")
                self.assertIn(right, solution)
                self.assert_refused(name, solution.replace(right, wrong), pattern)

    def test_a_third_pass_is_not_an_online_softmax(self):
        answer = read("09_online_softmax", "solution.py") + "    tl.load(x_ptr, volatile=True)\n"
        self.assert_refused("09_online_softmax", answer, "more than two loads")

    def test_host_code_cannot_stand_in_for_the_kernel(self):
        for shortcut, pattern in SHORTCUTS:
            with self.subTest(shortcut):
                self.assert_refused("01_count", IDLE_KERNEL + shortcut, pattern)
