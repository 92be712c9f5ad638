"""Times kernels.py under Kernelpad's builds, Triton's interpreter and PyTorch, in one run."""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
KERNELS = str(HERE / "kernels.py")


class Timing(NamedTuple):
    """Best times, in seconds."""

    launch: float
    pytorch: float


def measure(command: list[str], environment: dict[str, str]) -> dict[str, Timing]:
    print(f"Running {shlex.join(command)}", file=sys.stderr)
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    if done.returncode != 0:
        sys.exit(f"It failed:\n{done.stderr.strip()}")
    rows = (line.split() for line in done.stdout.splitlines())
    return {name: Timing(float(launch), float(pytorch)) for name, launch, pytorch in rows}


def comparison(ours: dict[str, Timing], peer: dict[str, Timing]) -> str:
    over_interpreter = {name: peer[name].launch / ours[name].launch for name in peer}
    over_pytorch = {name: peer[name].pytorch / ours[name].launch for name in peer}
    lines = [f"{'kernel':12}{'ours ms':>10}{'x interpreter':>15}{'x PyTorch CPU':>15}"]
    lines += [
        f"{name:12}{ours[name].launch * 1e3:10.3f}"
        f"{over_interpreter[name]:15.1f}{over_pytorch[name]:15.3f}"
        for name in peer
    ]
    lines.append(
        f"geometric mean: {statistics.geometric_mean(over_interpreter.values()):.1f}x "
        f"Triton's interpreter (slowest {min(over_interpreter.values()):.1f}x), "
        f"{statistics.geometric_mean(over_pytorch.values()):.2f}x "
        f"PyTorch CPU (slowest {min(over_pytorch.values()):.2f}x)"
    )
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", required=True, help="a Python that has torch and triton")
    parser.add_argument("--threads", type=int, help="for Kernelpad and PyTorch alike")
    parser.add_argument("builds", nargs="+", help="for example build/bin/kernelpad")
    args = parser.parse_args()

    options = ["--threads", str(args.threads)] if args.threads else []
    peer_threads = str(args.threads or os.environ.get("OMP_NUM_THREADS", 1))
    peer = measure([args.peer, str(HERE / "peer.py"), KERNELS], {"OMP_NUM_THREADS": peer_threads})
    for build in args.builds:
        ours = measure([build, "run", KERNELS, *options], {})
        threads = args.threads or "one for each core"
        print(f"\n{build} (threads: {threads}; PyTorch's: {peer_threads})")
        print(comparison(ours, peer), flush=True)


if __name__ == "__main__":
    main()
