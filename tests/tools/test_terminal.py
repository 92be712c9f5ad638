"""Colour and progress, which the commands show only on a terminal."""

import os
import pty
import signal

from command_case import CommandCase

COLOUR = "\x1b[1;31m"
ERASE = "\r\x1b[K"
ENDLESS_LAUNCH = """import torch, triton, triton.language as tl
@triton.jit
def crawl(x):
    tl.atomic_add(x + tl.arange(0, 1024), 1.0)
crawl[(2**31 - 1, 1000)](torch.zeros(1024, device="cuda"))
"""


class NativeTest(CommandCase):
    def start_on_terminal(self, script, *options, **variables):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        process = self.start("run", "a.py", *options, script=script, stderr=terminal, env=variables)
        os.close(terminal)
        return process, screen

    def read(self, screen, until=None):
        shown = b""
        try:
            while (until is None or until.encode() not in shown) and (more := os.read(screen, 999)):
                shown += more
        except OSError:  # Linux's way of saying that the terminal has closed.
            pass
        return shown.decode()

    def test_errors_are_coloured_unless_the_environment_says_no(self):
        for variables, is_coloured in [
            ({"TERM": "xterm"}, True),
            ({"TERM": "xterm", "NO_COLOR": ""}, True),
            ({"TERM": "xterm", "NO_COLOR": "1"}, False),
            ({"TERM": "dumb"}, False),
        ]:
            shown = self.read(self.start_on_terminal("1 / 0", **variables)[1])
            self.assertIn("ZeroDivisionError", shown)
            self.assertEqual(COLOUR in shown, is_coloured, variables)

    def test_a_long_launch_shows_progress_which_is_erased_before_other_text(self):
        process, screen = self.start_on_terminal(ENDLESS_LAUNCH, NO_COLOR="1")
        self.assertIn("crawl: 0% of 2147483647000 programs", self.read(screen, until="programs"))
        process.send_signal(signal.SIGINT)
        self.assertIn(ERASE + "a.py:", self.read(screen))

    def test_a_pipe_and_a_dumb_terminal_get_no_progress(self):
        options = ["--timeout", "1.5", "--threads", "1"]
        piped = self.start("run", "-", *options)
        _, screen = self.start_on_terminal(ENDLESS_LAUNCH, *options, TERM="dumb")
        for shown in [piped.communicate(ENDLESS_LAUNCH)[1], self.read(screen)]:
            self.assertIn("TimeoutError", shown)
            self.assertNotIn("\x1b", shown)


class WasmTest(NativeTest):
    program = "kernelpad-wasm"
