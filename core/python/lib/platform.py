"""The machine that scripts are told they run on, which is the same everywhere."""

import sys


def system() -> str:
    return "Linux"


def machine() -> str:
    return "x86_64"


processor = machine


def platform() -> str:
    return f"{system()}-{machine()}-with-Kernelpad"


def python_implementation() -> str:
    return "Kernelpad"


def python_version() -> str:
    return sys.version.split()[0]


def python_version_tuple() -> tuple[str, ...]:
    return tuple(python_version().split("."))
