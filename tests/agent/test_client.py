"""What `kernelpad --agent` adds to the command line."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from agent_process import KERNELPAD, PATIENCE, Agent

SCRIPT = """
import torch, triton, triton.language as tl

@triton.jit
def count(total):
    tl.device_print("program", tl.program_id(0))
    tl.atomic_add(total, 1)

def test_count():
    total = torch.zeros(1, dtype=torch.int32, device="cuda")
    count[(3,)](total)
    assert total.item() == 3

if __name__ == "__main__":
    test_count()
"""


class Client(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.agent = cls.enterClassContext(Agent())
        cls.script = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "count.py"
        cls.script.write_text(SCRIPT)

    def kernelpad(self, command, *options):
        arguments = [KERNELPAD, command, self.script, *options]
        return subprocess.run(arguments, capture_output=True, text=True, timeout=PATIENCE)

    def assert_does_not_start(self, url, status, words):
        result = self.kernelpad("run", "--agent", url)
        self.assertEqual((result.returncode, result.stdout), (status, ""))
        self.assertIn(words, result.stderr)
        self.assertNotIn(self.agent.token, result.stderr)

    def test_timings_and_differences_change_neither_output_nor_results(self):
        result = self.agent.run(self.script, "--timings", "--compare")
        self.assertEqual((result.returncode, result.stdout), (0, self.kernelpad("run").stdout))
        self.assertRegex(result.stderr, r"count\[\(3, 1, 1\)\]: [\d.]+ [um]s emulated .* registers")
        self.assertIn("count: total (int32): 0, all 1 equal", result.stderr)

    def test_tests_run_on_the_agent_too(self):
        result = self.kernelpad("test", "--agent", self.agent.url, "--timings")
        self.assertIn("1 passed", result.stdout)
        self.assertIn("emulated", result.stderr)

    def test_a_wrong_token(self):
        self.assert_does_not_start(self.agent.url + "0", 1, "refused the token")

    def test_an_agent_that_has_ended(self):
        with Agent() as ended:
            pass
        self.assert_does_not_start(ended.url, 1, "cannot reach an agent")

    def test_a_malformed_url(self):
        self.assert_does_not_start(self.agent.url.partition("?")[0], 2, "has no token")
