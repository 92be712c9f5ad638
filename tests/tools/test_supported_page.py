"""docs/supported.md lists what the program has."""

import subprocess
import unittest
from pathlib import Path

from command_case import BIN, TIMEOUT

ROOT = Path(__file__).resolve().parents[2]


class SupportedPageTest(unittest.TestCase):
    def test_page_is_current(self):
        command = [BIN.resolve() / "kernelpad", "run", "tools/supported.py"]
        page = subprocess.check_output(command, cwd=ROOT, encoding="utf-8", timeout=TIMEOUT)
        written = (ROOT / "docs/supported.md").read_text(encoding="utf-8")
        changed = set(page.split()) ^ set(written.split())
        self.assertTrue(page == written, f"renew it as tools/supported.py says; changed: {changed}")
