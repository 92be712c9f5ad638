"""The base of tests that start the `kernelpad` command, or `kernelpad-wasm`, in a folder."""

import os
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

BIN = Path(os.environ.get("KERNELPAD_BUILD", Path(__file__).resolve().parents[2] / "build")) / "bin"
TIMEOUT = 60


class CommandCase(unittest.TestCase):
    program = "kernelpad"

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="with space é ")))

    def start(self, *arguments, script="", **options):
        """`script` becomes a.py. The environment is empty: the commands need no activated one."""
        (self.folder / "a.py").write_text(script)
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        process = subprocess.Popen(
            [BIN.resolve() / self.program, *arguments],
            **{"cwd": self.folder, "env": {}, "encoding": "utf-8", **pipes, **options},
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        # So that no read from it waits for ever.
        watchdog = threading.Timer(TIMEOUT, process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        return process

    def finish(self, *arguments, piped=None, **options):
        process = self.start(*arguments, **options)
        out, err = process.communicate(piped)
        return process.returncode, out, err
