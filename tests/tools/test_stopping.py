"""How the commands end a run early: Ctrl+C, --timeout and --watch."""

import json
import os
import signal
import subprocess

from command_case import CommandCase

LOOP = "print('started', 0.0)\nwhile True: pass"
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
STUBBORN = """import atexit, contextlib, time
atexit.register(time.sleep, 1000)
while True:
    try:
        with contextlib.suppress(BaseException):
            time.sleep(1000)
    except:
        pass
    finally:
        time.sleep(1000)
"""


class NativeTest(CommandCase):
    # The statuses of a process that was ended while it waited to read.
    forced_by_timeout = 124
    forced_by_ctrl_c = 130

    def read_until(self, process, words):
        lines = []
        while words not in "".join(lines[-1:]):
            lines.append(process.stdout.readline())
            self.assertNotEqual(lines[-1], "", f"it ended before {words!r}, after {lines}")
        return "".join(lines)

    def watch(self, script, *options):
        return self.start(
            "run", "a.py", "--watch", *options, script=script, stderr=subprocess.STDOUT
        )

    def save_by_renaming(self, name, text):
        (self.folder / "saved~").write_text(text)
        (self.folder / "saved~").replace(self.folder / name)

    def test_ctrl_c_stops_host_code_and_kernels_and_shows_the_place(self):
        for script in [LOOP, SPIN, LONG_PRODUCT]:
            process = self.start("run", "a.py", script=script)
            self.assertEqual(process.stdout.readline(), "started 0.0\n")
            process.send_signal(signal.SIGINT)
            _, err = process.communicate()
            self.assertEqual(process.returncode, 130)
            self.assertRegex(err, r"a\.py:\d+:\d+: KeyboardInterrupt")

    def test_a_script_can_catch_the_first_ctrl_c_but_not_the_second(self):
        script = "try:\n  print('started')\n  while True: pass\nexcept KeyboardInterrupt:\n"
        process = self.start("run", "a.py", script=script + "  print('caught')\nwhile True: pass")
        for words in ["started", "caught"]:
            self.read_until(process, words)
            process.send_signal(signal.SIGINT)
        self.assertIn(process.wait(), [130, self.forced_by_ctrl_c])

    def test_ctrl_c_ends_a_wait_for_the_script(self):
        os.mkfifo(self.folder / "fifo")
        process = self.start("run", "fifo")
        with open(self.folder / "fifo", "w"):
            process.send_signal(signal.SIGINT)
            self.assertIn(process.wait(), [130, self.forced_by_ctrl_c])

    def test_a_timeout_names_the_line_and_cannot_be_caught(self):
        cases = [(LOOP, 2), (SPIN, 4), (LONG_PRODUCT, 4), (STUBBORN, 6)]
        # Together, and long enough for each to reach its last line on a busy machine.
        runs = [self.start("run", "-", "--timeout", "3", "--threads", "1") for _ in cases]
        for process, (script, _) in zip(runs, cases):
            process.stdin.write(script)
            process.stdin.close()
        for process, (_, line) in zip(runs, cases):
            err = process.stderr.read()
            self.assertEqual(process.wait(), 124, err)
            self.assertRegex(err, rf"\A<stdin>:{line}:\d+: TimeoutError: .* after 3 s\n")
            self.assertEqual(err.count("TimeoutError"), 1, err)

    def test_a_timeout_is_in_the_json_with_the_output_so_far(self):
        script = "def test_endless():\n  print('started')\n  while True: pass"
        status, out, _ = self.finish("test", "a.py", "--json", "--timeout", "1.5", script=script)
        document = json.loads(out)
        self.assertEqual((status, document["status"]), (124, 124))
        self.assertIn("started", document["stdout"])
        [error] = document["diagnostics"]
        self.assertEqual((error["kind"], error["path"][0]["start"]["line"]), ("TimeoutError", 3))

    def test_a_run_within_its_time_is_left_alone(self):
        result = self.finish("run", "a.py", "--timeout", "1000", script="print(1)")
        self.assertEqual(result, (0, "1\n", ""))

    def test_a_run_that_waits_to_read_or_write_is_ended_by_force(self):
        flood = "while True: print('more' * 10000)"
        writing = self.start("run", "a.py", "--timeout", "1", script=flood)
        self.assertIn("more", writing.stdout.readline())
        reading = self.start("run", "-", "--json", "--timeout", "0.1")
        for process in [writing, reading]:
            self.assertIn(process.wait(), [124, self.forced_by_timeout])
        self.assertIn("ended by force after 1 s", writing.stderr.read())
        self.assertEqual(json.load(reading.stdout)["status"], 124)

    def test_watch_follows_the_script_and_its_imports_through_failures(self):
        process = self.watch("import sizes\nprint('size', sizes.BLOCK)")
        self.assertIn("No module named 'sizes'", self.read_until(process, "status 1; waiting"))
        self.save_by_renaming("sizes.py", "BLOCK = 16")
        self.assertIn("size 16", self.read_until(process, "status 0; waiting"))
        (self.folder / "sizes.py").write_text("BLOCK = 32")
        self.read_until(process, "size 32")
        self.read_until(process, "waiting")
        (self.folder / "a.py").unlink()
        self.assertIn("cannot read 'a.py'", self.read_until(process, "status 2; waiting"))
        self.save_by_renaming("a.py", "print('back')")
        self.assertIn("back", self.read_until(process, "status 0; waiting"))
        process.send_signal(signal.SIGINT)
        self.assertIn(process.wait(), [130, self.forced_by_ctrl_c])

    def test_watch_abandons_a_run_whose_script_has_changed(self):
        process = self.watch("print('started')\n" + STUBBORN)
        self.read_until(process, "started")
        self.save_by_renaming("a.py", SPIN)
        self.assertNotIn("Interrupt", self.read_until(process, "started 0.0"))
        process.send_signal(signal.SIGINT)
        self.read_until(process, "KeyboardInterrupt")
        self.assertEqual(process.wait(), 130)

    def test_watch_gives_each_run_its_own_time(self):
        process = self.watch(LOOP, "--timeout", "0.7")
        self.read_until(process, "status 124; waiting")
        self.save_by_renaming("a.py", "print('done')")
        self.assertIn("done", self.read_until(process, "status 0; waiting"))


class WasmTest(NativeTest):
    program = "kernelpad-wasm"
    forced_by_timeout = -signal.SIGKILL
    forced_by_ctrl_c = -signal.SIGINT
