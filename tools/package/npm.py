"""The JavaScript API, the page, the examples, and a command that needs only Node."""

import json
import shutil
from pathlib import Path

from . import licences
from .project import BUILD, ROOT, add_licences, add_readme, find_in, version

COMMAND = "js/node/npm.js"
TYPES = "./js/api/index.d.ts"


def manifest() -> dict[str, object]:
    oldest_node = find_in("wasm/node/npm.ts", r"const OLDEST_NODE = (\d+)")
    return {
        "name": "kernelpad",
        "version": version(),
        "description": "Runs Triton GPU kernels, PyTorch host code included, without a GPU",
        "keywords": ["triton", "gpu", "kernel", "playground", "wasm"],
        "license": find_in("package.json", r'"license": "(.*)"'),
        "type": "module",
        "types": TYPES,
        "exports": {
            ".": {"types": TYPES, "default": "./js/api/index.js"},
            "./package.json": "./package.json",
        },
        "bin": {"kernelpad": COMMAND},
        "engines": {"node": f">={oldest_node}"},
    }


def fill(folder: Path) -> None:
    shutil.copytree(BUILD / "js", folder / "js")
    shutil.copytree(BUILD / "web", folder / "web")
    shutil.copytree(
        ROOT / "examples", folder / "examples", ignore=shutil.ignore_patterns("__pycache__")
    )
    (folder / COMMAND).chmod(0o755)
    (folder / "package.json").write_text(json.dumps(manifest(), indent=2) + "\n")
    add_licences(folder, licences.in_page(ROOT))
    add_readme(folder, "web")
