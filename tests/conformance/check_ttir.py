"""Has real Triton compile the TTIR that Kernelpad writes for scripts. It needs no GPU.

Run it with a Python that has Triton 3.6. Files that differ only in locations are compiled once.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

LOCATION = re.compile(r" loc\(#loc\d+\)|^#loc.*\n", re.MULTILINE)
LAUNCH_OPTION = re.compile(r"kernelpad\.(\w+) = (\d+)")
NEEDS_SM_100 = re.compile(r"\.(f32|e2m1|e2m3|e3m2|ue8m0)x2")


def write_ttir(command: list[str], script: Path, folder: Path) -> list[Path]:
    done = subprocess.run(
        [*command, str(script), "--out", str(folder)], capture_output=True, text=True
    )
    if done.returncode != 0:
        print(f"{script}: exit {done.returncode}; checking the launches up to there", flush=True)
    return sorted(folder.glob("*.ttir"))


def after_first_stage(path: Path, capability: int) -> Path:
    """`triton.compile` skips it for a file, but only it turns descriptors into pointers."""
    from triton._C.libtriton import ir
    from triton.backends.compiler import GPUTarget
    from triton.compiler import make_backend

    backend = make_backend(GPUTarget("cuda", capability, 32))
    context = ir.context()
    ir.load_dialects(context)
    backend.load_dialects(context)
    module = ir.parse_mlir_module(str(path), context)
    module.context = context
    rewritten = path.with_suffix(".rewritten.ttir")
    rewritten.write_text(str(backend.make_ttir(module, {}, backend.parse_options({}), capability)))
    return rewritten


def compile_file(path: Path, capability: int) -> None:
    import triton
    from triton.backends.compiler import GPUTarget

    text = path.read_text()
    options = {name: int(value) for name, value in LAUNCH_OPTION.findall(text)}
    if NEEDS_SM_100.search(text):
        capability = max(capability, 100)
    if capability < 90 and "tt.descriptor_" in text:
        path = after_first_stage(path, capability)
    # Some builds of Triton lack the second assembler that it looks for from sm_100 on.
    triton.knobs.nvidia.ptxas_blackwell = triton.knobs.nvidia.ptxas.path
    triton.compile(str(path), target=GPUTarget("cuda", capability, 32), options=options)


def fault(path: Path, capability: int) -> str | None:
    """What Triton says against the file. It compiles in a child process, since it may abort."""
    log = path.with_suffix(".log")
    child = os.fork()
    if child == 0:
        with log.open("w") as file:
            os.dup2(file.fileno(), sys.stdout.fileno())
            os.dup2(file.fileno(), sys.stderr.fileno())
        try:
            compile_file(path, capability)
        except Exception as error:
            print(f"error: {error}", flush=True)
            os._exit(1)
        os._exit(0)
    if os.waitpid(child, 0)[1] == 0:
        return None
    lines = log.read_text(errors="replace").splitlines()
    telling = [line for line in lines if re.search("error|assert", line, re.IGNORECASE)]
    return "\n    ".join(line[:300] for line in (telling or lines or ["the compiler died"])[:3])


def check(scripts: list[Path], command: list[str], capability: int, out: Path) -> int:
    os.environ["TRITON_CACHE_DIR"] = str(out / "cache")
    import triton.backends.nvidia.compiler  # noqa: F401 - loaded once, for every child

    verdicts: dict[str, str | None] = {}
    passed = failed = 0
    for number, script in enumerate(scripts):
        print(f"[{number + 1}/{len(scripts)}] {script.name}", file=sys.stderr, flush=True)
        for path in write_ttir(command, script, out / f"{number}-{script.stem}"):
            text = LOCATION.sub("", path.read_text())
            if text not in verdicts:
                verdicts[text] = fault(path, capability)
            if verdicts[text] is None:
                passed += 1
            else:
                failed += 1
                print(f"{script}: {path.name}: {verdicts[text]}", flush=True)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", default="build/bin/kernelpad ir", help="writes the TTIR")
    parser.add_argument("--capability", type=int, default=90, help="such as 90 for sm_90")
    parser.add_argument(
        "--keep", type=Path, help="a folder to keep the files and Triton's cache in"
    )
    parser.add_argument("paths", nargs="+", type=Path, help="scripts, or folders of them")
    args = parser.parse_args()

    scripts = [s for p in args.paths for s in (sorted(p.glob("*.py")) if p.is_dir() else [p])]
    with tempfile.TemporaryDirectory() as scratch:
        out = args.keep or Path(scratch)
        return check(scripts, shlex.split(args.command), args.capability, out)


if __name__ == "__main__":
    sys.exit(main())
