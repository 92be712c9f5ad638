"""Packs what ./dev has built into build/packages, with a file of checksums."""

import argparse
import hashlib
import platform
import shutil
import tempfile
from pathlib import Path

from . import linux, npm, site
from .archive import write_archive
from .project import BUILD, ROOT, version

PACKAGES = BUILD / "packages"
FILLERS = {"npm": npm.fill, "linux": linux.fill, "site": site.fill}


def names_of(kind: str) -> tuple[str, str]:
    """Of the archive, and of the folder in it."""
    stem = f"kernelpad-{version()}"
    if kind == "npm":
        return f"{stem}.tgz", "package"
    folder = f"{stem}-linux-{platform.machine()}" if kind == "linux" else f"{stem}-site"
    return f"{folder}.tar.gz", folder


def pack(kind: str) -> Path:
    archive, folder = names_of(kind)
    with tempfile.TemporaryDirectory() as scratch:
        FILLERS[kind](Path(scratch, folder))
        write_archive(Path(scratch, folder), PACKAGES / archive)
    return PACKAGES / archive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="+", choices=FILLERS)
    kinds = dict.fromkeys(parser.parse_args().kinds)

    shutil.rmtree(PACKAGES, ignore_errors=True)
    PACKAGES.mkdir(parents=True)
    checksums = ""
    for archive in map(pack, kinds):
        content = archive.read_bytes()
        checksums += f"{hashlib.sha256(content).hexdigest()}  {archive.name}\n"
        print(f"{archive.relative_to(ROOT)}: {len(content) / 1e6:.1f} MB")
    (PACKAGES / "SHA256SUMS").write_text(checksums)


if __name__ == "__main__":
    main()
