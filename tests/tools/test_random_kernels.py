"""Seeded random kernels give the same bits on the reference path, the SIMD path and in wasm."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from random_script import random_script

BIN = Path(__file__).resolve().parents[2] / "build" / "bin"
KERNELS = 120


class RandomKernelsTest(unittest.TestCase):
    def results(self, script, command, *options):
        done = subprocess.run(
            [BIN / command, "run", script, *options], capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.splitlines()

    def test_every_path_gives_the_same_results(self):
        script = Path(self.enterContext(tempfile.TemporaryDirectory())) / "random_kernels.py"
        script.write_text(random_script(seed=1, kernels=KERNELS))
        expected = self.results(script, "kernelpad", "--reference")
        varied = [line for line in expected if int(line.split()[-1]) > 3]
        self.assertGreater(len(varied), 0.9 * KERNELS, "results this plain would prove little")
        self.assertEqual(self.results(script, "kernelpad"), expected)
        self.assertEqual(self.results(script, "kernelpad-wasm"), expected)
