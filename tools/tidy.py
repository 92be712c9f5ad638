"""Runs clang-tidy over a build's sources, several to a translation unit.

Most of clang-tidy's time goes on the headers, so files that are compiled alike are checked
together. Files whose private names seem to clash go to different batches, and a batch that still
does not compile is split.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

CONFIG = Path(__file__).resolve().parent.parent / ".clang-tidy"
MOST_FILES = 32
# Flags that name one file, or a precompiled header that may not have been built.
PER_FILE_FLAGS = re.compile(r" -Winvalid-pch .*|( -o \S+)? -c .*")
# Highway's loops are read once, instead of once for each instruction set.
EXTRA_FLAGS = ("-DHWY_COMPILE_ONLY_STATIC", "-ferror-limit=0", "-w")
NAMESPACE = re.compile(r"^namespace ([\w:]+) \{", re.MULTILINE)
PRIVATE_PART = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.MULTILINE | re.DOTALL)
DEFINED_NAME = re.compile(r"^\w[^(=\n]*?\b(\w+)(?:\(| =|\[| \{| final| :)", re.MULTILINE)
COMPILE_ERROR = re.compile(r"^(.+?):\d+:\d+: error: .*\[clang-diagnostic-error\]$", re.MULTILINE)


class Batch(NamedTuple):
    files: tuple[str, ...]
    flags: tuple[str, ...]


def private_names(file: str) -> set[str]:
    text = Path(file).read_text()
    outer = "".join(NAMESPACE.findall(text)[:1])
    names = DEFINED_NAME.findall("".join(PRIVATE_PART.findall(text)))
    return {f"{outer}::{name}" for name in names}


def share_out(files: list[str], count: int) -> list[list[str]]:
    """Gives each file to the share with the fewest of its private names, and then of files."""
    shares: list[tuple[list[str], set[str]]] = [([], set()) for _ in range(count)]
    for file in files:
        names = private_names(file)
        members, taken = min(shares, key=lambda share: (len(share[1] & names), len(share[0])))
        members.append(file)
        taken |= names
    return [members for members, _ in shares]


def plan(build: Path) -> list[Batch]:
    """Groups the hand-written sources by their flags, most files first."""
    groups = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        if not Path(entry["file"]).is_relative_to(build):
            command = shlex.split(PER_FILE_FLAGS.sub("", entry["command"]))
            groups[tuple(command)].append(entry["file"])
    batches = []
    for flags, files in groups.items():
        count = -(-len(files) // MOST_FILES)
        batches += [Batch(tuple(share), flags) for share in share_out(files, count)]
    return sorted(batches, key=lambda batch: -len(batch.files))


def run_clang_tidy(batch: Batch) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        unit = Path(folder) / "batch.cpp"
        unit.write_text("".join(f'#include "{file}"\n' for file in batch.files))
        command = {"directory": folder, "file": str(unit)}
        arguments = [*batch.flags, *EXTRA_FLAGS, "-c", str(unit)]
        database = Path(folder) / "compile_commands.json"
        database.write_text(json.dumps([{**command, "arguments": arguments}]))
        return subprocess.run(
            ["clang-tidy", "--quiet", f"--config-file={CONFIG}", "-p", folder, str(unit)],
            capture_output=True,
            text=True,
        )


def findings(batch: Batch) -> str:
    """What clang-tidy has against the batch; empty if nothing."""
    done = run_clang_tidy(batch)
    if done.returncode == 0:
        return ""
    uncompiled = set(COMPILE_ERROR.findall(done.stdout))
    if not uncompiled or len(batch.files) == 1:
        return done.stdout or done.stderr
    apart = tuple(file for file in batch.files if file in uncompiled)
    if len(apart) in (0, len(batch.files)):
        apart = batch.files[::2]
    rest = tuple(file for file in batch.files if file not in apart)
    return findings(Batch(apart, batch.flags)) + findings(Batch(rest, batch.flags))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder that holds compile_commands.json")
    batches = plan(parser.parse_args().build.resolve())

    clean = True
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        for report in filter(None, pool.map(findings, batches)):
            print(report, flush=True)
            clean = False
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
