"""Which self-checking scripts run on a GPU. The tests and the bundle both ask here."""

from agent_process import ROOT

PROGRAMS = ROOT / "tests" / "programs"


def gpu_scripts():
    found = [
        *(ROOT / "tests" / "agent" / "gpu_only").glob("*.py"),
        *(script for area in ("core", "language") for script in (PROGRAMS / area).glob("*.py")),
        PROGRAMS / "launch" / "tutorial_helpers.py",
        PROGRAMS / "errors" / "device_assert_fails.py",
    ]
    return sorted(found)
