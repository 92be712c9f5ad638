"""Runs the cases of commands.toml."""

import base64
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import threading
import tomllib
import zlib
from pathlib import Path

from samples import FROZEN, check_result

CASES = tomllib.loads((FROZEN / "commands.toml").read_text())
PATIENCE = 300


def state_of(link):
    data = link.strip().partition("#v1.")[2].removesuffix(".end")
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(data + "==")))


def run(case, words, folder, variables):
    with (
        open(folder / case.get("stdin", os.devnull)) as piped,
        subprocess.Popen(
            words,
            cwd=folder,
            env={**os.environ, **variables},
            stdin=piped,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
        ) as process,
    ):
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        first = b""
        if case.get("interrupts"):
            first = process.stdout.readline()
            process.send_signal(signal.SIGINT)
        out, err = process.communicate()
        watchdog.cancel()
    return process.returncode, (first + out).decode(), err.decode()


def check_command(case, replacements, **variables):
    """What the command no longer does. `replacements` has its program's path, among other words."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(shutil.copytree(FROZEN / "scripts", temporary, dirs_exist_ok=True))
        words = [replacements.get(word, word) for word in case["command"].split()]
        status, out, err = run(case, words, folder, variables)
        if status != case.get("status", 0):
            return [f"the status is {status}: {err}"]
        texts = [(case.get("stdout", ""), out), (case.get("stderr", ""), err)]
        for name, pattern in case.get("files", {}).items():
            texts.append((pattern, (folder / name).read_text()))
    lost = [f"{text!r} lacks {want!r}" for want, text in texts if not re.search(want, text, re.S)]
    if "result" in case:
        lost += check_result(case["result"], state_of(out) if "link" in words else json.loads(out))
    return lost
