"""Seeded random kernels give the same bits on the agent as in the interpreter.

KERNELPAD_SEED and KERNELPAD_KERNELS choose other kernels, or more of them.
"""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from agent_process import KERNELPAD, Agent
from random_descriptors import random_descriptors
from random_loops import random_loops
from random_shapes import random_shapes

sys.path.append(str(Path(__file__).resolve().parents[1] / "tools"))
from random_script import random_script  # noqa: E402

SEED = int(os.environ.get("KERNELPAD_SEED", "1"))
KERNELS = int(os.environ.get("KERNELPAD_KERNELS", "16"))
WARPS = (1, 4, 8)


class RandomKernelsTest(unittest.TestCase):
    def assert_agree(self, text, **agent_settings):
        script = Path(self.enterContext(tempfile.TemporaryDirectory())) / "random_kernels.py"
        script.write_text(text)
        expected = subprocess.check_output([KERNELPAD, "run", script], text=True).splitlines()
        varied = [line for line in expected if int(line.split()[-1]) > 3]
        self.assertGreater(len(varied), 0.8 * len(expected), "plain results prove little")
        with Agent(**agent_settings) as agent:
            done = agent.run(script)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(done.stdout.splitlines(), expected)

    def test_arithmetic_of_every_type(self):
        self.assert_agree(random_script(SEED, KERNELS, WARPS))

    def test_tiles_that_change_shape(self):
        self.assert_agree(random_shapes(SEED, KERNELS, WARPS))

    def test_on_the_oldest_architecture(self):
        self.assert_agree(random_shapes(SEED + 1, KERNELS, WARPS), KERNELPAD_EMULATOR_ARCH="80")

    def test_descriptors(self):
        self.assert_agree(random_descriptors(SEED, KERNELS // 2))

    def test_pipelined_loops(self):
        for architecture in (80, 90):
            with self.subTest(architecture=architecture):
                script = random_loops(SEED + architecture, KERNELS // 2)
                self.assert_agree(script, KERNELPAD_EMULATOR_ARCH=str(architecture))
