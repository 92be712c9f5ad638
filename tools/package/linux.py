"""The native commands with their libraries, the page and the examples."""

import subprocess
from pathlib import Path

from . import licences
from .project import BUILD, ROOT, add_licences, add_readme

SITE = "share/kernelpad/web"


def fill(folder: Path) -> None:
    install = ["cmake", "--install", str(BUILD / "native"), "--strip", "--prefix", str(folder)]
    subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
    for part in ["bin/kernelpad-agent", SITE]:
        if not (folder / part).exists():
            raise SystemExit(f"the package would lack {part}; run ./dev build first")
    add_licences(folder, licences.only_in_native_programs() + licences.in_page(ROOT))
    add_readme(folder, SITE)
