"""Files as people save and paste them, through both commands. docs/files.md has the rules."""

import json
import textwrap

from command_case import CommandCase

CLEAN = '''import torch, triton, triton.language as tl

@triton.jit
def größer(x_ptr, N: tl.constexpr):  # é
    µ = tl.load(x_ptr + tl.arange(0, N))
    tl.store(x_ptr + tl.arange(0, N), µ + 1)

x = torch.zeros(2, device="cuda")
größer[(1,)](x, 2)
print(x.tolist(), repr("""é
 b"""))
'''
PRINTED = "[1.0, 1.0] 'é\\n b'\n"


def notebook(*cells):
    """A cell that starts with `#` is one of text."""
    return json.dumps(
        {
            "cells": [
                {
                    "cell_type": "markdown" if cell.startswith("#") else "code",
                    "source": cell.splitlines(keepends=True),
                    "outputs": [{"text": ["print('an output')"]}],
                }
                for cell in cells
            ],
            "nbformat": 4,
        },
        indent=1,
    )


def session(text):
    return "".join(("... " if line[0] == " " else ">>> ") + line for line in text.splitlines(True))


HEAD, TAIL = CLEAN.split("\nx = ")
TAIL = "x = " + TAIL
FORMS = {
    "crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "utf16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "latin1": ("# -*- coding: latin-1 -*-\n" + CLEAN).encode("latin-1"),
    "tabs": CLEAN.replace("    ", "\t").replace("\n\n", "\n\f\n").rstrip().encode(),
    "nfkc": CLEAN.replace("µ +", "\u03bc +").replace("größer[", "gro\u0308ßer[").encode(),
    "indented": textwrap.indent(CLEAN, "  ").encode(),
    "chat": f"Here's one:\n```python\n{HEAD}```\nTo run it:\n```python\n{TAIL}```\nBye".encode(),
    "session": (session(CLEAN) + PRINTED).encode(),
    "commands": ("!pip install triton\n%matplotlib inline\n" + CLEAN).encode(),
    "notebook": notebook("# Title", "!pip install triton", HEAD, TAIL).encode(),
}


class NativeFilesTest(CommandCase):
    def write(self, name, contents):
        (self.folder / name).write_bytes(contents)
        return name

    def test_every_form_imports_as_the_clean_one_does(self):
        for name, contents in FORMS.items():
            self.write(f"{name}.py", contents)
        script = "".join(f"import {name}\n" for name in FORMS)
        self.assertEqual(self.finish("run", "a.py", script=script), (0, PRINTED * len(FORMS), ""))

    def test_a_formula_among_sentences_is_not_run(self):
        answer = "```python\nprint(1)\n```\n### Key\n\nat = pid * 4\n\nThis is the start.\n"
        status, out, err = self.finish("run", "a.py", script=answer)
        self.assertEqual((status, out), (0, "1\n"))
        self.assertIn("a.py:6:1: SyntaxWarning", err)

    def test_python_that_starts_as_a_notebook_does_is_python(self):
        script = '{"cell_type": 1}\nprint(5)\n'
        self.assertEqual(self.finish("run", "a.py", script=script), (0, "5\n", ""))

    def test_a_file_and_its_link_run_alike(self):
        for name, form in [("b.py", "latin1"), ("b.py", "utf16"), ("b.ipynb", "notebook")]:
            with self.subTest(form):
                self.assertEqual(
                    self.finish("run", self.write(name, FORMS[form])), (0, PRINTED, "")
                )
                link = self.finish("link", name)[1].strip()
                self.assertEqual(self.finish("run", link), (0, PRINTED, ""))

    def test_a_notebook_names_the_cell_and_its_line(self):
        cells = notebook("# Title", HEAD, "%%time\ngrößer[(1,)](torch.zeros(2, device='cuda'), 4)")
        status, _, err = self.finish("ir", self.write("b.ipynb", cells.encode()), "--out", "ir")
        self.assertEqual(status, 1)
        self.assertIn("b.ipynb:cell 3:1:1: Notice: `%%time` measures nothing", err)
        self.assertIn("b.ipynb:cell 2:5:9: StrayLoadError", err)
        self.assertIn("called from b.ipynb:cell 3:2:1", err)
        [ttir] = (self.folder / "ir").iterdir()
        self.assertIn('"b.ipynb:cell 2":5:9', ttir.read_text())

    def test_a_piped_notebook_is_tested_with_the_module_that_it_writes(self):
        cells = notebook("%%writefile k.py\nN = 2", "import k", "def test_n(): assert k.N == 2")
        status, out, err = self.finish("test", "-", piped=cells)
        self.assertEqual((status, err), (0, ""))
        self.assertIn("1 passed", out)

    def test_bad_bytes_are_located_wherever_they_are_read(self):
        self.write("b.py", b"x = 1\r\n# caf\xe9\r\n")
        for arguments, status in [
            (["run", "b.py"], 1),
            (["run", "a.py"], 1),
            (["link", "b.py"], 2),
        ]:
            with self.subTest(arguments):
                result = self.finish(*arguments, script="import b")
                self.assertEqual(result[:2], (status, ""))
                self.assertRegex(result[2], "b.py:2:6: .*the byte 0xE9 is not valid UTF-8")


class WasmFilesTest(NativeFilesTest):
    program = "kernelpad-wasm"
