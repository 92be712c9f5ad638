"""Batching must neither hide a finding nor invent one."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TIDY = Path(__file__).resolve().parents[2] / "tools" / "tidy.py"
PRIVATE_NAME = "namespace { int same_name() { return 1; } }\n"


class TidyTest(unittest.TestCase):
    def tidy(self, *texts):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        (folder / "core").mkdir()
        (folder / "build").mkdir()
        commands = []
        for number, text in enumerate(texts):
            file = folder / "core" / f"{number}.cpp"
            file.write_text(text)
            commands.append({"file": str(file), "command": f"clang++ -o {number}.o -c {file}"})
        (folder / "build" / "compile_commands.json").write_text(json.dumps(commands))
        command = [sys.executable, TIDY, folder / "build"]
        return subprocess.run(command, capture_output=True, text=True)

    def test_clashing_private_names_are_no_finding(self):
        done = self.tidy(PRIVATE_NAME, PRIVATE_NAME, PRIVATE_NAME)
        self.assertEqual((done.returncode, done.stdout), (0, ""))

    def test_a_finding_is_reported_in_its_own_file(self):
        done = self.tidy(PRIVATE_NAME, PRIVATE_NAME + "int* pointer = 0;\n")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"1\.cpp:2:.*modernize-use-nullptr")
        self.assertNotIn("redefinition", done.stdout)

    def test_code_that_does_not_compile_is_reported(self):
        done = self.tidy("int fine;\n", "int broken = missing;\n")
        self.assertEqual(done.returncode, 1)
        self.assertIn("missing", done.stdout)
