"""Whole scripts, through `kernelpad run --agent` on the stand-in driver."""

import shlex
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from agent_process import PATIENCE, Agent
from gpu_scripts import PROGRAMS, gpu_scripts

HERE = Path(__file__).parent
SOUND_SCRIPT = HERE / "gpu_only" / "timing_keeps_results.py"


class ScriptsTest(unittest.TestCase):
    def test_every_kernel_script_passes_on_one_agent(self):
        with Agent() as agent:
            runner = shlex.join(map(str, agent.command()))
            judge = [sys.executable, PROGRAMS / "run.py", "--timeout", str(PATIENCE)]
            done = subprocess.run(
                [*judge, "--runner", runner, *gpu_scripts()], capture_output=True, text=True
            )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_descriptors_on_the_architectures_before_and_after(self):
        for architecture in ("80", "100"):
            with Agent(KERNELPAD_EMULATOR_ARCH=architecture) as agent:
                for name in ("tma_blocks.py", "tma_matmul.py"):
                    done = agent.run(HERE / "gpu_only" / name)
                    self.assertEqual(done.stdout, "ok\n", f"sm_{architecture}: {done.stderr}")

    def test_a_launch_that_cannot_use_the_tma_of_its_code_says_so_once(self):
        with Agent() as agent:
            done = agent.run(HERE / "misaligned_rows.py")
        self.assertEqual(done.stdout, "ok\n", done.stderr)
        self.assertEqual(done.stderr.count("ran as plain code"), 1, done.stderr)
        self.assertIn("misaligned_rows.py:30:", done.stderr)

    def test_the_next_run_works_after_an_endless_one_is_interrupted_or_killed(self):
        agent = self.enterContext(Agent())
        for ending in [signal.SIGINT, signal.SIGKILL]:
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            with subprocess.Popen(agent.command(HERE / "endless.py"), **pipes) as run:
                self.assertEqual(run.stdout.readline(), "started\n")
                with self.assertRaises(subprocess.TimeoutExpired):
                    run.wait(0.3)
                run.send_signal(ending)
                errors = run.communicate(timeout=PATIENCE)[1]
            self.assertEqual("KeyboardInterrupt" in errors, ending == signal.SIGINT, errors)
            self.assertEqual(agent.run(SOUND_SCRIPT).stdout, "ok\n")

    def test_a_script_is_told_what_the_agent_lacks(self):
        for settings, words in [
            ({"driver": HERE / "absent.so"}, "no CUDA driver was found"),
            ({"KERNELPAD_EMULATOR_MEMORY": "4096"}, "out of memory"),
        ]:
            with Agent(**settings) as agent:
                done = agent.run(PROGRAMS / "core" / "softmax.py")
            self.assertEqual(done.returncode, 1)
            self.assertIn(words, done.stderr)
