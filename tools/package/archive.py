"""Writes a folder as a .tar.gz that says nothing of the machine that made it."""

import gzip
import os
import subprocess
import tarfile
import time
from pathlib import Path

from .environments import home
from .project import ROOT


def release_time() -> int:
    """The commit's. Releases must differ in it, as servers tell changed files by their time."""
    log = subprocess.run(["git", "log", "-1", "--format=%ct"], cwd=ROOT, capture_output=True)
    return int(log.stdout or time.time())


def refuse_local_paths(folder: Path) -> None:
    """A package that names none of this machine's folders cannot depend on them."""
    paths = [ROOT / part for part in ["agent", "build", "core", "node_modules", "wasm"]]
    paths += [home() / part for part in ["agent", "toolchain"]]
    for file in filter(Path.is_file, folder.rglob("*")):
        content = file.read_bytes()
        for path in paths:
            if os.fsencode(path) in content:
                raise SystemExit(f"{file.relative_to(folder)} holds this machine's path {path}")


def write_archive(folder: Path, archive: Path) -> None:
    refuse_local_paths(folder)
    mtime = release_time()

    def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        mode = 0o755 if entry.mode & 0o100 else 0o644
        return entry.replace(mtime=mtime, mode=mode, uid=0, gid=0, uname="", gname="", deep=False)

    with (
        gzip.GzipFile(archive, "wb", compresslevel=6, mtime=0) as compressed,
        tarfile.open(fileobj=compressed, mode="w") as packed,
    ):
        packed.add(folder, folder.name, filter=anonymous)
