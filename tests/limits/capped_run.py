"""Runs a script with caps on its memory and its time, so that a fault cannot harm the machine."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("KERNELPAD_BUILD", ROOT / "build")).resolve() / "bin"
NAME = "script.py"
EXIT_TIME_LIMIT = 124
# Above all that Kernelpad allows itself, apart from tensors.
MEMORY_MIB = 2800
# Node sets aside half a GiB for the code of each of its threads, which counts towards the cap.
NODE_MIB = 1200
# A guard against hangs, not a test of speed.
SECONDS = 120


def capped_run(program, script, *options, memory_mib=MEMORY_MIB, threads=1, stack_mib=8):
    """Gives the finished process, whose output is text. `script` is text or bytes."""
    memory_mib += NODE_MIB if program == "kernelpad-wasm" else 0
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, NAME).write_bytes(script if isinstance(script, bytes) else script.encode())
        # Unlike `-v`, `-d` leaves out the addresses that Node only reserves.
        limits = f"ulimit -d {memory_mib << 10} && ulimit -s {stack_mib << 10}"
        cap = ["sh", "-c", f'{limits} && exec "$@"', "sh"]
        return subprocess.run(
            [*cap, BIN / program, "run", NAME, "--threads", str(threads), *options],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS,
        )


def transcript_of(program, script, *options, **caps):
    done = capped_run(program, script, "--json", *options, **caps)
    assert done.stdout, f"status {done.returncode}: {done.stderr}"
    return json.loads(done.stdout)
