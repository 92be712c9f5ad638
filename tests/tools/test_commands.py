"""What the two commands do with the system around them, which must be the same."""

import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT = 60


class NativeCommandTest(unittest.TestCase):
    command = ROOT / "build" / "bin" / "kernelpad"

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="with space é ")))

    def start(self, *arguments, script=""):
        (self.folder / "script.py").write_text(script)
        # With an empty environment: the commands need no activated one.
        process = subprocess.Popen(
            [self.command, *arguments],
            cwd=self.folder,
            env={},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def finish(self, process):
        out, err = process.communicate(timeout=TIMEOUT)
        return process.returncode, out, err

    def test_a_script_has_its_arguments_streams_and_exit_status(self):
        script = "import sys\nprint(sys.argv[1:])\nprint('é', file=sys.stderr)\nsys.exit(3)"
        process = self.start("run", "script.py", "a b", "ü", script=script)
        self.assertEqual(self.finish(process), (3, "['a b', 'ü']\n", "é\n"))

    def test_wrong_usage_and_unreadable_files_exit_with_2(self):
        for arguments in [["run"], ["run", "missing.py"], ["run", "."], ["--inspect"]]:
            status, _, err = self.finish(self.start(*arguments))
            self.assertEqual(status, 2, arguments)
            self.assertNotEqual(err, "")

    def test_siblings_are_found_beside_the_script(self):
        (self.folder / "sub").mkdir()
        (self.folder / "sub" / "main.py").write_text("import sizes\nprint(sizes.BLOCK)")
        (self.folder / "sub" / "sizes.py").write_text("BLOCK = 64")
        self.assertEqual(self.finish(self.start("run", "sub/main.py")), (0, "64\n", ""))

    def test_ir_writes_into_a_new_folder(self):
        example = ROOT / "examples" / "01_vector_add.py"
        self.assertEqual(self.finish(self.start("ir", example, "--out", "new/folder"))[0], 0)
        (written,) = (self.folder / "new" / "folder").glob("*.ttir")
        self.assertIn("tt.func public @add_kernel", written.read_text())

    def test_ctrl_c_shows_where_the_script_was(self):
        process = self.start("run", "script.py", script="print('looping')\nwhile True: pass")
        self.assertEqual(process.stdout.readline(), "looping\n")
        process.send_signal(signal.SIGINT)
        status, _, err = self.finish(process)
        self.assertNotEqual(status, 0)
        self.assertRegex(err, r"script\.py:\d+:\d+: KeyboardInterrupt")

    def test_a_closed_pipe_ends_the_script_quietly(self):
        process = self.start("run", "script.py", script="while True: print('more')")
        process.stdout.readline()
        process.stdout.close()
        self.assertNotEqual(process.wait(TIMEOUT), 0)
        self.assertEqual(process.stderr.read(), "")


class WasmCommandTest(NativeCommandTest):
    command = ROOT / "build" / "bin" / "kernelpad-wasm"
