"""The third-party code in each package, with the licences that its pinned packages hold."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from .environments import conda_package

RULE = "=" * 80
HEADER_LIBRARIES = ["cli11", "fmt", "libboost-headers", "libhwy", "nlohmann_json"]
EMSCRIPTEN_LIBRARIES = ["compiler-rt", "libcxx", "libcxxabi", "libunwind"]
NPM_LICENCE = re.compile(r"licen[cs]e|notice|thirdparty", re.IGNORECASE)

LIBDEVICE = """\
kernelpad-agent holds libdevice.10.bc, which Attachment A of this agreement lists as distributable
within an application. It is NVIDIA's, is not under Kernelpad's licence, may be used only through
kernelpad-agent, and is subject to the terms below. No other file of Kernelpad holds any of it."""
GCC_RUNTIME = """\
It is in lib/kernelpad as a separate file. Its source is that of GCC {version}, at
https://ftp.gnu.org/gnu/gcc/, as built by https://github.com/conda-forge/ctng-compilers-feedstock."""


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    licence: str
    files: list[Path]
    remark: str = ""


def from_conda(environment: str, name: str, remark: str = "") -> Component:
    package = conda_package(environment, name)
    return Component(name, package.version, package.licence, package.licence_files(), remark)


def emscripten() -> Component:
    package = conda_package("toolchain", "emscripten")
    files = package.licence_files() + package.installed("musl/COPYRIGHT")
    for library in EMSCRIPTEN_LIBRARIES:
        files += package.installed(f"system/lib/{library}/LICENSE.TXT")
    remark = f"With musl and LLVM's {', '.join(EMSCRIPTEN_LIBRARIES)}."
    return Component(package.name, package.version, package.licence, files, remark)


def gcc_runtime(name: str) -> Component:
    package = conda_package("toolchain", name)
    # Its package holds only the exception, and not the licence to which that is made.
    files = package.installed("RUNTIME.LIBRARY.EXCEPTION")
    files += conda_package("toolchain", "binutils_impl_linux-64").licence_files("COPYING3")
    remark = GCC_RUNTIME.format(version=package.version)
    return Component(name, package.version, package.licence, files, remark)


def from_npm(root: Path) -> list[Component]:
    """What the page's dependencies bring, and Vite, which adds a little code of its own."""
    components = []
    for path, entry in json.loads((root / "package-lock.json").read_text())["packages"].items():
        name = path.rpartition("node_modules/")[2]
        if not name or name.startswith("@types/") or (entry.get("dev") and name != "vite"):
            continue
        files = sorted(file for file in (root / path).iterdir() if NPM_LICENCE.match(file.name))
        if not files:
            raise SystemExit(f"{path} holds no licence")
        components.append(Component(name, entry["version"], entry["license"], files))
    return components


def in_page(root: Path) -> list[Component]:
    """The wasm modules included."""
    headers = [from_conda("toolchain", name) for name in HEADER_LIBRARIES]
    return [*headers, emscripten(), *from_npm(root)]


def only_in_native_programs() -> list[Component]:
    return [
        from_conda("agent", "cuda-nvvm-impl", LIBDEVICE),
        from_conda("agent", "llvmdev"),
        from_conda("agent", "mlir"),
        from_conda("agent", "zlib"),
        from_conda("agent", "zstd"),
        gcc_runtime("libgcc"),
        gcc_runtime("libstdcxx"),
    ]


def notices(components: list[Component]) -> str:
    titles = [f"{part.name} {part.version} ({part.licence})" for part in components]
    sections = ["Kernelpad's licence is in LICENSE. This package also holds code from:\n"]
    sections += [f"  {title}" for title in titles]
    for title, part in zip(titles, components):
        texts = [file.read_text(errors="replace").strip("\n") for file in part.files]
        sections.append(f"\n{RULE}\n{title}\n{RULE}\n")
        sections.append("\n\n".join(filter(None, [part.remark, *texts])))
    return "\n".join(sections) + "\n"
