"""`kernelpad link`, and links in place of files. tests/browser reads the same frozen samples."""

import base64
import json
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

from command_case import BIN, TIMEOUT
from test_command_line import COPY

SAMPLES = json.loads((Path(__file__).resolve().parents[1] / "frozen/links.json").read_text())
PAGE = "https://pad.test/some/path/"
STRAY_LOAD = COPY + "copy[(1,)](src, dst, 8)\nprint(dst.sum().item())"
DOT = """import torch, triton, triton.language as tl
@triton.jit
def square(x):
    at = x + tl.arange(0, 16)[:, None] * 16 + tl.arange(0, 16)[None, :]
    tl.store(at, tl.dot(tl.load(at), tl.load(at)))
x = torch.full((16, 16), 1 + 2**-15, device="cuda")
square[(1,)](x)
print(x[0, 0].item() == 16)
"""


def state_of(link):
    data = link.partition("#v1.")[2].removesuffix(".end")
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(data + "==")))


class NativeLinkTest(unittest.TestCase):
    program = "kernelpad"

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def command(self, *arguments):
        done = subprocess.run(
            [BIN.resolve() / self.program, *arguments],
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=TIMEOUT,
        )
        return done.returncode, done.stdout, done.stderr

    def link(self, script, *options):
        (self.folder / "a.py").write_bytes(script.encode())
        status, out, err = self.command("link", self.folder / "a.py", *options)
        self.assertEqual((status, err, out.count("\n")), (0, "", 1))
        return out.strip()

    def assert_refused(self, arguments, words):
        status, out, err = self.command(*arguments)
        self.assertEqual((status, out), (2, ""))
        self.assertIn(words, err)

    def test_a_link_can_open_the_debugger(self):
        state = state_of(
            self.link("pass\n" * 9, "--break", "7,9", "--launch", "2", "--program", "3,1")
        )
        self.assertEqual(state["breakpoints"], [{"line": 7}, {"line": 9}])
        self.assertEqual(state["debug"], {"launch": 2, "program": [3, 1]})

    def test_a_place_that_the_page_could_not_open_is_refused(self):
        (self.folder / "a.py").write_text("pass")
        for options, complaint in [
            (["--view", "nope"], "ttir"),
            (["--break", "0"], "no line 0"),
            (["--break", "9"], "no line 9"),
            (["--break", "1", "--program", "1,2,3,4"], "three axes"),
        ]:
            self.assert_refused(["link", "a.py", *options], complaint)
        self.assertEqual(state_of(self.link("pass", "--view", "TTIR"))["view"], "ttir")

    def test_a_linked_file_of_tests_is_tested_as_in_the_page(self):
        status, out, _ = self.command("run", self.link("def test_it(): assert 1 == 2"))
        self.assertEqual(status, 1)
        self.assertIn("1 failed", out)

    def test_a_link_holds_the_exact_text_and_no_path(self):
        script = "# é 漢 😀\r\n\1\t\\ud800"
        link = self.link(f"\ufeff{script}", "--view", "ttir")
        self.assertTrue(link.startswith("http://127.0.0.1:5173/#v1."))
        expected = {"code": script, "name": "a.py", "options": {"check": "auto"}, "view": "ttir"}
        self.assertEqual(state_of(link), expected)

    def test_the_base_loses_its_token(self):
        self.assertTrue(self.link("", "--base", f"{PAGE}?token=secret").startswith(f"{PAGE}#v1."))
        self.assert_refused(["link", "a.py", "--base", "pad.test"], "https://")

    def test_a_link_brings_its_options_and_given_ones_win(self):
        self.assertEqual(self.command("run", self.link(DOT))[1], "False\n")
        self.assertEqual(self.command("run", self.link(DOT, "--tf32"))[1], "True\n")
        self.assertIn("checked: ", self.command("run", self.link(DOT, "--check"))[2])
        link = self.link(STRAY_LOAD, "--stray-loads", "warn")
        self.assertEqual(self.command("run", link)[:2], (0, "4.0\n"))
        status, _, err = self.command("run", link, "--stray-loads", "error")
        self.assertEqual(status, 1)
        self.assertIn("script.py:4:", err)

    def test_a_linked_script_imports_no_local_file(self):
        (self.folder / "private.py").write_text("print('read')")
        self.assertEqual(self.command("run", self.link("import private"))[:2], (1, ""))

    def test_frozen_links_open(self):
        for sample in SAMPLES["opens"]:
            with self.subTest(sample["about"]):
                result = self.command("run", PAGE + sample["link"])
                self.assertEqual(result, (0, sample["prints"] + "\n", ""))

    def test_faulty_links_say_what_is_wrong(self):
        for sample in SAMPLES["refused"]:
            with self.subTest(sample["about"]):
                self.assert_refused(["run", PAGE + sample["link"]], sample["says"])
        bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 50_000_000)).decode().rstrip("=")
        self.assert_refused(["run", f"{PAGE}#v1.{bomb}.end"], "too large")
        self.assert_refused(["run", PAGE], "holds no script")

    def test_a_file_that_is_not_utf8_is_refused(self):
        (self.folder / "a.py").write_bytes(b"# caf\xe9")
        self.assert_refused(["link", "a.py"], "UTF-8")


class WasmLinkTest(NativeLinkTest):
    program = "kernelpad-wasm"
