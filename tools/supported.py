"""Prints docs/supported.md with its lists renewed. Kernelpad runs it, from the repository's root:

page=$(build/bin/kernelpad run tools/supported.py) && echo "$page" > docs/supported.md
"""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from types import ModuleType, UnionType

MARKER = "<!-- tools/supported.py writes everything below. -->"

# The modules and classes whose names are listed. Other modules are only named.
SECTIONS = {
    "Kernels": """triton.language triton.language.extra.libdevice
        triton.experimental.gluon.language
        triton.experimental.gluon.language.nvidia.blackwell.float2""",
    "Triton on the host": "triton triton.runtime triton.testing",
    "PyTorch": """torch torch.Tensor torch.cuda torch.linalg torch.fft torch.special torch.nn
        torch.nn.functional torch.nn.init torch.optim""",
    "NumPy": "numpy numpy.ndarray numpy.random numpy.testing",
}
PLUMBING = ("annotations", "builtin", "TYPE_CHECKING")
MODULES: list[str] = import_module("_interpreter").library_names()


def is_own(name: str, value: object, module: ModuleType) -> bool:
    """Whether the module offers the value, rather than merely imports it for its own use."""
    if isinstance(value, (ModuleType, UnionType)) or name in PLUMBING:
        return False
    home = str(getattr(value, "__module__", "builtins")) if callable(value) else "builtins"
    family = module.__name__.split(".")[0] if hasattr(module, "__path__") else module.__name__
    return home == "builtins" or home.startswith(family)


def names_in(path: str) -> set[str]:
    if path in MODULES:
        module = import_module(path)
        members = vars(module)
        names = {name for name, value in members.items() if is_own(name, value, module)}
        lazy_homes = getattr(members.get("__getattr__"), "homes", {})
        names.update(" ".join(lazy_homes.values()).split())
    else:
        owner, _, name = path.rpartition(".")
        names = set(dir(getattr(import_module(owner), name)))
    return {name for name in names if not name.startswith("_")}


def is_empty(module: ModuleType) -> bool:
    return all(name.startswith("_") and name != "__getattr__" for name in vars(module))


def listed(names: Iterable[str]) -> str:
    return " ".join(f"`{name}`" for name in sorted(names, key=lambda name: (name.lower(), name)))


def print_table(title: str, header: str, rows: Iterable[tuple[str, str]]) -> None:
    print(f"\n## {title}\n\n| {header} |\n|---|---|")
    for key, text in rows:
        print(f"| `{key}` | {text} |")


def other_modules() -> list[tuple[str, str]]:
    described = " ".join(SECTIONS.values()).split()
    others = [path for path in MODULES if "._" not in f".{path}" and path not in described]
    others = [path for path in others if not is_empty(import_module(path))]
    rows = []
    for package in ("triton", "torch", "numpy"):
        inside = [path for path in others if path.startswith(f"{package}.")]
        others = [path for path in others if path not in inside]
        rows.append((package, listed(path.removeprefix(package) for path in inside)))
    return [*rows, ("python", listed(others))]


def main() -> None:
    print(Path("docs/supported.md").read_text().partition(MARKER)[0] + MARKER)
    for title, paths in SECTIONS.items():
        print_table(title, "In | Names", [(path, listed(names_in(path))) for path in paths.split()])
    print_table("Other modules", "Of | Modules", other_modules())
    instructions = import_module("triton.language.core")._ptx_instructions()
    print_table("Inline PTX", "Instruction | Forms", instructions)


main()
