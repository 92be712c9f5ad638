"""Each limit of docs/limits.md: just under it a script works, and past it the error says why."""

import re
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import depths
import sizes
from capped_run import EXIT_TIME_LIMIT, NAME, capped_run, transcript_of
from scripts import HERE, marked_lines

JOBS = 2


class CappedCase(unittest.TestCase):
    program = "kernelpad"

    def run_all(self, scripts, *options, **caps):
        with ThreadPoolExecutor(JOBS) as pool:
            return list(pool.map(lambda s: capped_run(self.program, s, *options, **caps), scripts))

    def assert_refused(self, script, done, words):
        end = done.stderr[-20_000:]
        self.assertEqual(done.returncode, 1, end)
        self.assertIn(words, end)
        errors = re.findall(rf"^(?:{NAME}:(\d+):\d+|<string>:\S+): \w+Error", end, re.MULTILINE)
        self.assertTrue(errors, end)
        # Where the innermost place is text given to `exec`, the script's line comes next.
        line = errors[-1] or re.search(rf"called from {NAME}:(\d+)", end)[1]
        self.assertIn(int(line), marked_lines(script), end)

    def check_limits(self, limits):
        runs = self.run_all([s for limit in limits for s in (limit.accepted(), limit.refused())])
        for limit, accepted, refused in zip(limits, runs[::2], runs[1::2]):
            with self.subTest(limit.name):
                self.assertEqual((accepted.returncode, accepted.stderr), (0, ""))
                self.assertTrue(accepted.stdout.endswith("ok\n"))
                self.assert_refused(limit.refused(), refused, limit.words)

    def check_refusals(self, words_by_script, **caps):
        runs = self.run_all(words_by_script, **caps)
        for (script, words), done in zip(words_by_script.items(), runs):
            with self.subTest(script[-120:]):
                self.assert_refused(script, done, words)


class Native(CappedCase):
    def test_nesting_of_syntax(self):
        self.check_limits(depths.SYNTAX)

    def test_nesting_in_kernels(self):
        self.check_limits(depths.KERNELS)

    def test_nesting_of_data(self):
        self.check_limits([depths.nested_data(depths.LEVELS[self.program])])

    def test_size_of_source(self):
        self.check_limits(sizes.SOURCE)

    def test_size_of_objects(self):
        self.check_limits(sizes.PYTHON)

    def test_size_of_kernels(self):
        self.check_limits(sizes.KERNELS)

    def test_size_of_output(self):
        self.check_limits(sizes.OUTPUT)

    def test_bombs(self):
        self.check_refusals(sizes.BOMBS)

    def test_odd_calls_of_private_functions(self):
        script = Path(__file__).with_name("native_calls.py").read_text()
        for options in [(), ("--check",)]:
            done = capped_run(self.program, script, *options)
            self.assertEqual(done.stdout, "ok\n", done.stderr[-2000:])

    def test_long_operations_can_be_stopped(self):
        for script, done in zip(sizes.ENDLESS, self.run_all(sizes.ENDLESS, "--timeout", "0.5")):
            with self.subTest(script[-120:]):
                self.assertEqual(done.returncode, EXIT_TIME_LIMIT, done.stderr)
                # A run that is ended by force names no line. On a busy machine it may be any.
                self.assertRegex(done.stderr, rf"{NAME}:\d+:\d+: TimeoutError")

    def test_endless_output_leaves_a_whole_transcript(self):
        transcript = transcript_of(self.program, "while True: print('\\n' * 999)")
        self.assertEqual(len(transcript["stdout"]), 5_000_000)
        self.assertIn("too much output", transcript["diagnostics"][0]["message"])


class Wasm(Native):
    program = "kernelpad-wasm"


class EndlessRecursion(CappedCase):
    """For wasm, tests/browser/limits.spec.ts runs these, on a smaller stack than Node's."""

    def test_recursion_through_the_evaluator(self):
        self.check_refusals(dict.fromkeys(depths.CYCLES.values(), " levels deep"))

    def test_nesting_of_several_kinds_in_kernels(self):
        self.check_refusals(dict.fromkeys(depths.COMPOUNDS.values(), "more than the stack allows"))


class LittleMemory(CappedCase):
    """The system refuses memory before any limit of Kernelpad's does."""

    def test_growth_ends_in_an_error(self):
        growths = ["held = [held]", "held.append(str(held[:0]) * 99)", "held = lambda x=held: x"]
        scripts = [f"held = []\nwhile True: {growth}{HERE}\n" for growth in growths]
        self.check_refusals(dict.fromkeys(scripts, "out of memory"), memory_mib=100)

    def test_catching_the_error_does_not_let_growth_go_on(self):
        script = f"""held = []
while True:{HERE}
    try: held = [held]{HERE}
    except MemoryError: pass{HERE}
"""
        self.check_refusals({script: "out of memory"}, memory_mib=100)

    def test_a_script_that_lets_go_can_go_on(self):
        script = """def grow(held=None):
    while True: held = [held]
for _ in range(3):
    try: grow()
    except MemoryError: print("caught")
"""
        done = capped_run(self.program, script, memory_mib=100)
        self.assertEqual((done.returncode, done.stdout), (0, "caught\n" * 3), done.stderr)

    def test_cycles_that_hold_much_are_collected(self):
        script = "for _ in range(500):\n    ring = [b'x' * 10**6]\n    ring.append(ring)\n"
        done = capped_run(self.program, script, memory_mib=100)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_threads_that_cannot_start_are_done_without(self):
        script = "import torch\nprint(torch.ones(1 << 23, dtype=torch.int8).sum().item())"
        done = capped_run(self.program, script, threads=4, memory_mib=100, stack_mib=200)
        self.assertEqual(done.stdout, f"{1 << 23}\n", done.stderr)

    def test_tensors_that_are_never_written_count_too(self):
        script = f"import torch\nheld = [torch.empty(2**28) for _ in range(10**5)]{HERE}\n"
        (done,) = self.run_all([script], memory_mib=1 << 30)
        self.assert_refused(script, done, "cannot allocate 1.00 GiB")
        with open("/proc/meminfo") as facts:
            kib = sum(int(n) for n in re.findall(r"(?:Mem|Swap)Total: +(\d+)", facts.read()))
        self.assertLess(float(re.search(r"(\S+) GiB are in use", done.stderr)[1]), kib / 2**20)
