"""Packs the Linux package and the GPU checks for a machine with only a driver."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path += [str(TESTS.parent), str(TESTS / "agent"), str(TESTS / "tools")]

from gpu_scripts import gpu_scripts  # noqa: E402
from random_script import random_script  # noqa: E402
from random_shapes import random_shapes  # noqa: E402

from tools.package import linux  # noqa: E402
from tools.package.archive import write_archive  # noqa: E402

MOST_BYTES = 50_000_000
SEEDS = range(3)
WARPS = (1, 4, 8)
KERNELS_IN_A_SCRIPT = 10
BENCHMARK = [
    "bench/gpu.py",
    "gpu/judge_speed.py",
    "gpu/real_do_bench.py",
    "conformance/check_emulator.py",
    "conformance/stand_in.py",
]


def copy(source, folder):
    folder.mkdir(parents=True, exist_ok=True)
    return shutil.copy(source, folder)


def add_checks(bundle):
    copy(TESTS / "gpu" / "check-gpu", bundle)
    copy(TESTS / "agent" / "endless.py", bundle)
    for script in gpu_scripts():
        for file in filter(Path.exists, [script, script.with_suffix(".stdout")]):
            copy(file, bundle / "scripts" / script.parent.name)
    for file in BENCHMARK:
        copy(TESTS / file, bundle / "bench")
    (bundle / "random").mkdir()
    for seed in SEEDS:
        for name, write in [("arithmetic", random_script), ("shapes", random_shapes)]:
            script = write(seed, KERNELS_IN_A_SCRIPT, WARPS)
            (bundle / "random" / f"{name}_{seed}.py").write_text(script)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="the .tar.gz file to write")
    archive = parser.parse_args().archive

    with tempfile.TemporaryDirectory() as folder:
        bundle = Path(folder) / "kernelpad-gpu"
        linux.fill(bundle)
        add_checks(bundle)
        write_archive(bundle, archive)

    size = archive.stat().st_size
    print(f"{archive}: {size / 1e6:.1f} MB. Unpack it and run kernelpad-gpu/check-gpu.")
    if size > MOST_BYTES:
        sys.exit(f"that is more than the {MOST_BYTES / 1e6:.0f} MB that a bundle may take")


if __name__ == "__main__":
    main()
