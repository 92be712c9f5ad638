"""A short run of mutate.py."""

import unittest

from mutate import ERROR, GOOD_OUTCOMES, RESULT, judge, run_mutants


class Mutations(unittest.TestCase):
    def check(self, program, seeds):
        runs = list(run_mutants(program, seeds, seconds=1, jobs=2))
        self.assertEqual([account for outcome, account in runs if outcome not in GOOD_OUTCOMES], [])
        self.assertLessEqual({RESULT, ERROR}, {outcome for outcome, _ in runs})

    def test_natively(self):
        self.check("kernelpad", range(300))

    def test_in_wasm(self):
        self.check("kernelpad-wasm", range(300, 330))

    def test_bad_endings_are_told_from_good_ones(self):
        self.assertEqual(judge(1, "script.py:3:1: TypeError: x\n"), ERROR)
        for status, stderr in [
            (-11, ""),
            (1, "TypeError: x\n"),
            (1, "torch/testing.py:3:1: TypeError: x\n"),
            (1, "script.py:1:1: UserWarning: x\nTypeError: x\n"),
            (1, "script.py:3:1: SystemError: a fault in Kernelpad itself\n"),
            (1, "kernelpad-wasm: internal error: RuntimeError: unreachable\n"),
        ]:
            self.assertNotIn(judge(status, stderr), GOOD_OUTCOMES, stderr)
