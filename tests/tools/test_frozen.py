"""The released command lines of tests/frozen, and the judge of its results."""

import sys
import unittest
from pathlib import Path

from command_case import BIN

sys.path.append(str(Path(__file__).resolve().parents[1] / "frozen"))
from commands import CASES, check_command  # noqa: E402
from samples import losses  # noqa: E402


class FrozenCommandsTest(unittest.TestCase):
    def check(self, program):
        for case in CASES["case"]:
            with self.subTest(case["command"]):
                self.assertEqual(check_command(case, {"kernelpad": BIN.resolve() / program}), [])

    def test_natively(self):
        self.check("kernelpad")

    def test_in_wasm(self):
        self.check("kernelpad-wasm")


class JudgeTest(unittest.TestCase):
    SAMPLE = {"grid": [2, 1], "failed": False, "items": [{"line": 1, "help": "a"}, {"line": 2}]}

    def test_additions_and_other_wording_pass(self):
        items = [{"line": 1, "help": "b", "new": 0}, {"line": 9}, {"line": 2.0}]
        self.assertEqual(losses(self.SAMPLE, {**self.SAMPLE, "items": items, "new": 0}), [])

    def test_removals_and_other_meanings_fail(self):
        first, second = self.SAMPLE["items"]
        for name, value, words in [
            ("grid", [2, 1, 1], ".grid was [2, 1]"),
            ("failed", 0, ".failed was False"),
            ("items", [first], ".items has lost"),
            ("items", [second, first], ".items has lost"),
            ("items", [{"line": 1}, second], ".items.help is gone"),
            ("items", [{"line": 1, "help": None}, second], ".items.help was"),
            ("items", [{**first, "line": 0}, second], ".items.line was 1 and is 0"),
        ]:
            (loss,) = losses(self.SAMPLE, {**self.SAMPLE, name: value})
            self.assertIn(words, loss)
