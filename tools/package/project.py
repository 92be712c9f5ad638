"""What every package takes from the repository."""

import re
import shutil
from pathlib import Path

from .licences import Component, notices

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"


def find_in(file: str, pattern: str) -> str:
    """The pattern's group."""
    found = re.search(pattern, (ROOT / file).read_text())
    if found is None:
        raise SystemExit(f"{file} has no line like {pattern}")
    return found[1]


def version() -> str:
    return find_in("CMakeLists.txt", r"project\(kernelpad VERSION (\S+)")


def add_licences(folder: Path, components: list[Component]) -> None:
    shutil.copy(ROOT / "LICENSE", folder)
    (folder / "THIRD-PARTY-NOTICES.txt").write_text(notices(components))


def add_readme(folder: Path, site: str) -> None:
    """Its links lead to the manual in `site`, the package's copy of the page."""
    text = (ROOT / "docs/install.md").read_text()
    (folder / "README.md").write_text(re.sub(r"\]\(([\w-]+)\.md", rf"]({site}/docs/\1.html", text))
