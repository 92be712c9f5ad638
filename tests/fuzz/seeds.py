"""Each target's first inputs, made from the examples and tests as they are today."""

import ast
import base64
import itertools
import json
import random
import re
import subprocess
import warnings
import zlib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCRIPT_FOLDERS = ["examples", "exercises", "tests/programs", "tests/checks/scripts"]

# What the lines of the tests' tables take for granted.
TABLE_NAMES = {
    "torch": {
        "torch": "import torch",
        "nn": "from torch import nn",
        "F": "import torch.nn.functional as F",
        "x": "x = torch.linspace(-2, 2, 12).view(3, 4)",
        "y": "y = torch.linspace(3, -1, 12).view(3, 4)",
        "z": "z = torch.linspace(-2, 2, 24).view(2, 3, 4)",
        "v": "v = torch.tensor([0.5, -1, 2, 3])",
        "p": "p = torch.linspace(0.1, 0.9, 12).view(3, 4)",
        "h": "h = torch.ones(3, 4).half()",
        "i": "i = torch.arange(-4, 8).view(3, 4)",
        "k": "k = torch.tensor([[2, 0, 1, 1], [0, 1, 2, 0]])",
        "m": "m = torch.eye(3, 4) > 0",
        "n": "n = torch.tensor([1.5, 1e999 * 0, -1e999, 0, 1e999, -2.5])",
    },
    "numpy": {
        "np": "import numpy as np",
        "torch": "import torch",
        "i": "i = np.arange(-3, 5).reshape(2, 4)",
        "x": "x = np.linspace(-2, 4, 8, dtype='f4').reshape(2, 4)",
        "z": "z = np.arange(24).reshape(2, 3, 4)",
    },
}
LINES_PER_SEED = 6
TYPES_PER_FORM = 30
PTX_REGISTERS = ".reg .pred p, q; .reg .b8 b; .reg .b16 h, h<2>; .reg .b32 t<2>; .reg .b64 w;"
# The letters of targets/ptx.cpp for each constraint.
PTX_TYPES = {"b": "a", "c": "b", "h": "o", "r": "d", "f": "q", "l": "s", "d": "r"}
# The modes of targets/evaluator.cpp, which scripts with a kernel take in turn.
KERNEL_OPTIONS = ["--ir", "--check", "--editor", "--profile", "--check", "--reference"]


def parse(text: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError):
        return None


def scripts() -> Iterator[tuple[Path, str, ast.Module]]:
    for folder in SCRIPT_FOLDERS:
        for path in sorted((ROOT / folder).rglob("*.py")):
            text = path.read_text(errors="replace")
            if tree := parse(text):
                yield path, text, tree


def strings_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def is_import_of_sibling(node: ast.stmt, script: Path) -> bool:
    return isinstance(node, ast.ImportFrom) and script.with_name(f"{node.module}.py").exists()


def table_scripts(path: Path, tree: ast.Module) -> Iterator[str]:
    """Many tests hold their cases as lines of a string, which a change to the tree cannot reach."""
    known = TABLE_NAMES.get(path.parent.name, {})
    imports = [
        ast.unparse(node)
        for node in tree.body
        if isinstance(node, ast.Import | ast.ImportFrom) and not is_import_of_sibling(node, path)
    ]
    tables = [text for text in strings_in(tree) if text.count("\n") > 3]
    lines = [line.split(" => ")[0].lstrip("!") for table in tables for line in table.splitlines()]
    cases = [(line, case) for line in lines if (case := parse(line)) and case.body]
    for first in range(0, len(cases), LINES_PER_SEED):
        batch = cases[first : first + LINES_PER_SEED]
        used = {"torch" if "x" in known and "np" not in known else "np"}
        used.update(*(names_in(case) for _, case in batch))
        setup = [line for name, line in known.items() if name in used]
        # Some cases fail on purpose, and many more will. The next must still run.
        guarded = [f"try: {line}\nexcept Exception: pass" for line, _ in batch[:-1]]
        yield "\n".join([*imports, *setup, *guarded, batch[-1][0], ""])


def evaluator_scripts() -> Iterator[str]:
    for index, (path, text, tree) in enumerate(scripts()):
        yield from table_scripts(path, tree)
        if any(is_import_of_sibling(node, path) for node in tree.body):
            continue
        if "@triton.jit" in text and "# options:" not in text:
            text += f"# options: {KERNEL_OPTIONS[index % len(KERNEL_OPTIONS)]}"
        yield text


def evaluator(programs: Path) -> Iterator[bytes]:
    return (text.encode(errors="replace") for text in evaluator_scripts())


def python(programs: Path) -> Iterator[bytes]:
    """Single statements, since short inputs run faster and are changed where it counts."""
    for _, text, tree in scripts():
        lines = text.splitlines(keepends=True)
        for node in tree.body:
            yield "".join(lines[node.lineno - 1 : node.end_lineno]).encode()
    for layer in ["syntax", "source"]:
        for path in sorted((ROOT / "tests/unit" / layer).glob("*.cpp")):
            code = path.read_bytes()
            yield from re.findall(rb'R"\((.*?)\)"', code, re.DOTALL)
            for literal in re.findall(rb'"((?:[^"\\\n]|\\.)+)"', code):
                with warnings.catch_warnings(action="ignore"):
                    yield literal.decode("unicode_escape", "ignore").encode("latin-1", "ignore")
    yield "if é:\r\n    '😀'".encode("utf-16")


def retyped(statements: set[str]) -> Iterator[str]:
    """Each instruction with other types. Constants and `_` fit them all, as no register does."""
    table = (ROOT / "core/ir/ptx/instruction.cpp").read_text()
    types = re.findall(r'\{"(\w+)", [A-Z]', table)
    forms = set()
    for statement in statements:
        parts = statement.split()[0].split(".")
        stem = ".".join(part for part in parts if part not in types)
        forms.add((stem, min(2, sum(part in types for part in parts)), statement.count(",")))
    for stem, type_count, inputs in sorted(forms):
        choices = list(itertools.product(types, repeat=type_count))
        for chosen in random.Random(stem).sample(choices, min(len(choices), TYPES_PER_FORM)):
            yield f"{'.'.join([stem, *chosen])} _{', 1' * inputs};"


def ptx(programs: Path) -> Iterator[bytes]:
    statements: set[str] = set()
    for _, text, tree in scripts():
        if "inline_asm" not in text:
            continue
        strings = list(strings_in(tree))
        lists = {found for found in strings if re.fullmatch(r"=[a-z](,=?[a-z])*", found)}
        for assembly in (found for found in strings if ";" in found and "$" in found):
            for constraints in sorted(lists):
                entries = constraints.split(",")
                results = "".join(PTX_TYPES.get(e[1], "d") for e in entries if e[0] == "=")
                operands = "".join(PTX_TYPES.get(e[0], "d") for e in entries if e[0] != "=")
                yield f"1 {results} {operands}\n{constraints}\n{PTX_REGISTERS}{assembly}".encode()
            yield f"2 o o\n=r,r\n{assembly}".encode()
            statements.update(re.findall(r"\b[a-z]\w*\.[\w.]+ [^;{]*;", assembly))
    for statement in retyped(statements):
        yield f"1 d d\n=r,r\n{statement}".encode()


def link(programs: Path) -> Iterator[bytes]:
    for path in sorted((ROOT / "examples").glob("*.py")):
        yield b"Shttps://user@example.org/page?token=1#old\n" + path.read_bytes()[:500]
    samples = json.loads((ROOT / "tests/frozen/links.json").read_text())
    for sample in samples["opens"] + samples["refused"]:
        yield b"L" + sample["link"].encode()
    for sample in samples["opens"]:
        stream = base64.urlsafe_b64decode(sample["link"].split(".")[1] + "==")
        yield b"Z" + stream
        yield b"J" + zlib.decompress(stream)


def protocol(programs: Path) -> Iterator[bytes]:
    printed = subprocess.check_output([programs / "protocol_seeds"], text=True)
    for message in map(bytes.fromhex, printed.split()):
        end = 4 + int.from_bytes(message[:4], "little")
        yield message
        yield message[4:end] + b"\n" + message[end:]
    yield b"http://127.0.0.1:8123/?token=ab12#v1.x"
    yield b"ws://[::1]:9/socket?a=b&token=c"
