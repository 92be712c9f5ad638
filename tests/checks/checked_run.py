"""Runs a script under `--check --json`."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("KERNELPAD_BUILD", ROOT / "build")).resolve() / "bin"


def checked_run(script, *options, command="kernelpad"):
    done = subprocess.run(
        [BIN / command, "run", "--check", "--json", *options, script],
        capture_output=True,
        text=True,
        timeout=300,
    )
    transcript = json.loads(done.stdout)
    assert transcript["status"] == done.returncode, done.stderr
    return transcript


def faults_in(transcript):
    return [finding for finding in transcript["findings"] if finding["verdict"] == "fault"]
