"""Compares a result with its frozen sample. See docs/compatibility.md.

Usage: samples.py NAME <RESULT.json
"""

import json
import os
import sys
from pathlib import Path

FROZEN = Path(__file__).resolve().parent

# Of a field whose path ends so, only the type is promised.
WORDING = """message help notes rendered role refusal problem difference documentation detail note
    fixes.title preview variables.text roof missing""".split()
MEASURED = """milliseconds medianMs lowMs highMs repeats gigabytesPerSecond registers spillBytes
    sharedBytes spill_bytes shared_bytes memoryBytes done""".split()
OPAQUE = ["id.tile", "device.name", "gpu.name"]
UNPROMISED = tuple(f".{ending}" for ending in WORDING + MEASURED + OPAQUE)


def type_of(value):
    return float if type(value) is int else type(value)


def losses(sample, result, path=""):
    """What the sample holds and the result does not, in words."""
    if type_of(sample) is type_of(result):
        if path.endswith(UNPROMISED):
            return []
        if isinstance(sample, dict):
            return lost_fields(sample, result, path)
        if isinstance(sample, list) and all(isinstance(item, dict) for item in sample):
            return lost_items(sample, result, path)
        if sample == result:
            return []
    return [f"{path} was {sample!r:.200} and is {result!r:.200}"]


def lost_fields(sample, result, path):
    lost = [f"{path}.{name} is gone" for name in sample if name not in result]
    for name in sample.keys() & result.keys():
        lost += losses(sample[name], result[name], f"{path}.{name}")
    return lost


def lost_items(sample, result, path):
    """Items keep their order, but others may come between them."""
    for item in sample:
        tries = [losses(item, other, path) for other in result]
        if [] not in tries:
            return min(tries, key=len, default=[f"{path} has lost {item!r:.200}"])
        result = result[tries.index([]) + 1 :]
    return []


def check_result(name, result):
    file = FROZEN / "results" / f"{name}.json"
    if os.environ.get("KERNELPAD_FREEZE") and not file.exists():
        file.write_text(json.dumps(result, ensure_ascii=False) + "\n")
    return losses(json.loads(file.read_text()), result)


if __name__ == "__main__":
    sys.exit("\n".join(check_result(sys.argv[1], json.load(sys.stdin))) or None)
