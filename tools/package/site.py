"""The static site."""

import shutil
from pathlib import Path

from . import licences
from .project import BUILD, ROOT, add_licences


def fill(folder: Path) -> None:
    shutil.copytree(BUILD / "web", folder)
    add_licences(folder, licences.in_page(ROOT))
