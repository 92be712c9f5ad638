"""The `kernelpad` command, and `kernelpad-wasm`, which must behave the same."""

import os
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

BIN = Path(os.environ.get("KERNELPAD_BIN", Path(__file__).resolve().parents[2] / "build/bin"))
TIMEOUT = 60

COPY = """import torch, triton, triton.language as tl
@triton.jit
def copy(src, dst, N: tl.constexpr):
    tl.store(dst + tl.arange(0, N), tl.load(src + tl.arange(0, N)))
src, dst = torch.ones(4, device="cuda"), torch.full((8,), 7.0, device="cuda")
"""
SPIN = """import torch, triton, triton.language as tl
@triton.jit
def spin(flag):
    while tl.load(flag, volatile=True) == 0: pass
flag = torch.ones(1, device="cuda")
spin[(1,)](flag)
print("started", flag.zero_().item()); spin[(1,)](flag)
"""
LONG_PRODUCT = """import torch
a = torch.ones(1, 1).expand(300, 10**9)
b = a.T
print("started", 0.0); a @ b
"""


class NativeTest(unittest.TestCase):
    program = "kernelpad"

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="with space é ")))

    def start(self, *arguments, script="", stderr=subprocess.PIPE):
        (self.folder / "a.py").write_text(script)
        # With an empty environment: the commands need no activated one.
        process = subprocess.Popen(
            [BIN.resolve() / self.program, *arguments],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env={},
            encoding="utf-8",
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def finish(self, *arguments, **options):
        process = self.start(*arguments, **options)
        out, err = process.communicate(timeout=TIMEOUT)
        return process.returncode, out, err

    def test_wrong_usage_exits_2_and_says_why(self):
        for arguments, words in [
            ([], "run"),
            (["walk"], "unknown command 'walk'"),
            (["--inspect"], "--inspect"),
            (["run"], "FILE"),
            (["run", "missing.py"], "cannot read 'missing.py'"),
            (["run", "."], "cannot read"),
            (["run", "a.py", "--fast"], "unknown option '--fast'"),
            (["run", "a.py", "--threads", "0"], "--threads"),
            (["run", "a.py", "--stray-loads", "maybe"], "--stray-loads"),
            (["ir", "a.py"], "--out"),
        ]:
            with self.subTest(arguments):
                status, out, err = self.finish(*arguments)
                self.assertEqual((status, out), (2, ""))
                self.assertIn(words, err)

    def test_help_describes_the_command_asked_about(self):
        status, out, _ = self.finish("ir", "--help")
        self.assertEqual(status, 0)
        self.assertIn("--out DIR", out)

    def test_the_script_gets_its_arguments_and_sets_the_status(self):
        script = "import sys\nprint(sys.argv)\nsys.exit(5)"
        result = self.finish("run", "a.py", "ü b", "--threads", "1", "--", "--tf32", script=script)
        self.assertEqual(result, (5, "['a.py', 'ü b', '--tf32']\n", ""))

    def test_streams_stay_in_order_and_plain_in_a_pipe(self):
        script = "import sys\nprint(1)\nprint(2, file=sys.stderr)\nprint(3)\n1 / 0"
        status, out, _ = self.finish("run", "a.py", script=script, stderr=subprocess.STDOUT)
        self.assertEqual(status, 1)
        self.assertTrue(out.startswith("1\n2\n3\na.py:5:1: ZeroDivisionError"), out)

    def test_stray_loads_stop_the_run_unless_told_to_warn(self):
        script = COPY + "copy[(1,)](src, dst, 8)\nprint(dst.sum().item())"
        status, _, err = self.finish("run", "a.py", script=script)
        self.assertEqual(status, 1)
        self.assertIn("--stray-loads warn", err)
        status, out, err = self.finish("run", "--stray-loads", "warn", "a.py", script=script)
        self.assertEqual((status, out), (0, "4.0\n"))
        self.assertIn("a.py:4:", err)

    def test_a_cpu_tensor_is_warned_about_once(self):
        script = COPY + "for _ in range(3): copy[(1,)](src.cpu(), dst, 4)"
        status, _, err = self.finish("run", "a.py", script=script)
        self.assertEqual((status, err.count("'src' is a CPU tensor")), (0, 1))

    def test_the_environment_variables_of_triton_are_heeded(self):
        script = "import os\nos.environ.update(TRITON_INTERPRET='1', TRITON_DEBUG='1')\n" + COPY
        script += "print(copy[(1,)](src.cpu(), dst, 4).metadata.debug)"
        self.assertEqual(self.finish("run", "a.py", script=script), (0, "True\n", ""))

    def test_ir_writes_a_file_for_each_specialisation(self):
        script = COPY + "for n in (2, 4, 2): copy[(1,)](src, dst, n)"
        self.assertEqual(self.finish("ir", "a.py", "--out", "x/y", script=script)[0], 0)
        files = {path.name: path.read_text() for path in (self.folder / "x/y").iterdir()}
        self.assertEqual(sorted(files), ["copy.2.ttir", "copy.ttir"])
        self.assertIn("tensor<4xi32>", files["copy.2.ttir"])
        status, _, err = self.finish("ir", "a.py", "--out", "a.py", script=script)
        self.assertEqual(status, 1)
        self.assertIn("cannot write", err)

    def test_ir_says_when_nothing_was_launched(self):
        status, _, err = self.finish("ir", "a.py", "--out", "x", script="pass")
        self.assertEqual(status, 0)
        self.assertIn("launched no kernel", err)

    def test_skipped_assertions_are_mentioned_once(self):
        kernel = "import triton\n@triton.jit\ndef k(n):\n    assert n > 5\n    assert n > 6\n"
        status, _, err = self.finish("run", "a.py", script=kernel + "k[(1,)](2)")
        self.assertEqual((status, err.count("assertions in kernels are skipped")), (0, 1))

    def test_test_fails_when_a_test_does(self):
        script = "def test_good(): assert True\ndef test_bad(): assert 1 == 2"
        status, out, _ = self.finish("test", "a.py", script=script)
        self.assertEqual(status, 1)
        self.assertRegex(out, "1 passed")

    def test_ctrl_c_stops_host_code_and_kernels_and_shows_the_place(self):
        for script in ["print('started', 0.0)\nwhile True: pass", SPIN, LONG_PRODUCT]:
            process = self.start("run", "a.py", script=script)
            self.assertEqual(process.stdout.readline(), "started 0.0\n")
            process.send_signal(signal.SIGINT)
            _, err = process.communicate(timeout=TIMEOUT)
            self.assertNotEqual(process.returncode, 0)
            self.assertRegex(err, r"a\.py:\d+:\d+: KeyboardInterrupt")

    def test_siblings_are_found_beside_the_script(self):
        (self.folder / "sub").mkdir()
        (self.folder / "sub" / "main.py").write_text("import sizes\nprint(sizes.BLOCK)")
        (self.folder / "sub" / "sizes.py").write_text("BLOCK = 64")
        self.assertEqual(self.finish("run", "sub/main.py"), (0, "64\n", ""))

    def test_a_closed_pipe_ends_the_script_quietly(self):
        process = self.start("run", "a.py", script="while True: print('more')")
        process.stdout.readline()
        process.stdout.close()
        self.assertNotEqual(process.wait(TIMEOUT), 0)
        self.assertEqual(process.stderr.read(), "")


class WasmTest(NativeTest):
    program = "kernelpad-wasm"
