"""Runs self-checking scripts with a runner, and judges each one.

A script passes when it exits 0 with `ok` as its last line, and prints exactly its `.stdout` file
where it has one. One that starts with `# error: line N: word, word` must instead exit 1, with that
line and those lower-case words in its message; quoted source does not count. A line
`# options: ...` adds to the runner's command, and a script beside the others that starts with
`# imported` is not run.
"""

import argparse
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

EXPECTED_ERROR = re.compile(r"# error: line (\d+): (.*)")
OPTIONS = re.compile(r"^# options: (.*)", re.MULTILINE)
# The lines of an excerpt, and the one under each "called from".
QUOTED_SOURCE = re.compile(r"^( *\d* \|| {6}).*", re.MULTILINE)

Result = subprocess.CompletedProcess[str]


def find_scripts(paths: list[Path]) -> list[Path]:
    found = [s for path in paths for s in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    return [
        script
        for script in found
        if not script.samefile(__file__) and not script.read_bytes().startswith(b"# imported")
    ]


def success_fault(script: Path, result: Result) -> str | None:
    transcript = script.with_suffix(".stdout")
    if result.returncode != 0:
        return f"exit {result.returncode}"
    if transcript.exists() and result.stdout != transcript.read_text():
        return f"the output differs from {transcript.name}"
    return None if result.stdout.splitlines()[-1:] == ["ok"] else "the last line is not `ok`"


def error_fault(script: Path, result: Result, line: str, words: str) -> str | None:
    if result.returncode != 1:
        return f"exit {result.returncode} instead of 1"
    if not re.search(rf"{re.escape(script.name)}:{line}\b", result.stderr):
        return f"the error does not point at line {line}"
    message = QUOTED_SOURCE.sub("", result.stderr).replace(str(script), "").lower()
    missing = [word for word in map(str.strip, words.split(",")) if word not in message]
    return f"the error does not say {missing}" if missing else None


def fault(script: Path, runner: list[str], timeout: float) -> str | None:
    """Says what is wrong with the runner's handling of the script, if anything."""
    text = script.read_text(errors="replace")
    options = [word for line in OPTIONS.findall(text) for word in shlex.split(line)]
    try:
        result = subprocess.run(
            [*runner, str(script), *options],
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
        )
    except subprocess.TimeoutExpired:
        return f"no result in {timeout:g} s"
    if expected := EXPECTED_ERROR.match(text):
        problem = error_fault(script, result, expected[1], expected[2])
    else:
        problem = success_fault(script, result)
    return problem and "\n    ".join([problem, *result.stderr.splitlines()[:8]])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runner", required=True, help="for example 'build/bin/kernelpad run'")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for one script")
    parser.add_argument("--jobs", type=int, default=2, help="scripts to run at once")
    parser.add_argument("paths", nargs="+", type=Path, help="scripts, or folders to search")
    args = parser.parse_args()

    scripts = find_scripts(args.paths)
    runner = shlex.split(args.runner)
    failed = 0
    with ThreadPoolExecutor(args.jobs) as pool:
        problems = pool.map(lambda script: fault(script, runner, args.timeout), scripts)
        for script, problem in zip(scripts, problems):
            if problem:
                failed += 1
                print(f"{script}: {problem}", flush=True)
    print(f"{len(scripts) - failed} passed, {failed} failed")
    return 1 if failed or not scripts else 0


if __name__ == "__main__":
    sys.exit(main())
