"""Starts `kernelpad-agent` for a test, on the stand-in driver unless told otherwise.

KERNELPAD_BUILD names the folder that holds bin/ and emulator/; it is build/ unless set.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KERNELPAD_BUILD", ROOT / "build")).resolve()
KERNELPAD = BUILD / "bin" / "kernelpad"
KERNELPAD_AGENT = BUILD / "bin" / "kernelpad-agent"
STAND_IN = BUILD / "emulator" / "libcuda.so.1"

# Seconds after which something has hung, even on a busy machine.
PATIENCE = 300


class Agent:
    """A context manager. Keyword arguments in capitals are environment variables."""

    def __init__(self, *options, program=KERNELPAD_AGENT, driver=STAND_IN, **variables):
        self._errors = tempfile.TemporaryFile("a+")
        self.process = subprocess.Popen(
            [program, "--port", "0", "--driver", driver, *options],
            env={**os.environ, **variables},
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
        )
        self.url = self.process.stdout.readline().strip()
        if not self.url:
            raise RuntimeError(f"the agent did not start: {self.stop()}")
        self.port = urlsplit(self.url).port
        self.token = parse_qs(urlsplit(self.url).query)["token"][0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self.process.stdout.close()
        self._errors.close()

    def stop(self):
        """Ends it, and gives all that it wrote to its standard error."""
        self.process.terminate()
        self.process.wait(PATIENCE)
        self._errors.seek(0)
        return self._errors.read()

    def command(self, *arguments):
        """`kernelpad run` on this agent."""
        return [KERNELPAD, "run", "--agent", self.url, *arguments]

    def run(self, script, *options):
        return subprocess.run(
            self.command(script, *options), capture_output=True, text=True, timeout=PATIENCE
        )

    def resident_bytes(self):
        return resident_bytes(self.process.pid)

    def runners(self):
        """The process ids of its children."""
        parents = {int(entry.name): parent_of(entry.name) for entry in Path("/proc").glob("[0-9]*")}
        return {child for child, parent in parents.items() if parent == self.process.pid}


def resident_bytes(process_id):
    """Those of its own: not the pages of its program and libraries."""
    status = Path(f"/proc/{process_id}/status").read_text()
    return 1024 * int(status.partition("RssAnon:")[2].split()[0])


def parent_of(process_id):
    """None for a process that has ended."""
    try:
        state, parent = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return None
    return None if state in "ZX" else int(parent)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("what the test waits for has not happened")
        time.sleep(0.01)
