"""`kernelpad test`: which tests it runs, and what it says of those that it does not."""

from command_case import CommandCase

SUITE = """import pytest
def test_one(): pass
@pytest.mark.slow
@pytest.mark.parametrize("n", [1, 2])
def test_two(n): pass
class TestThree:
    def test_it(self): assert False
"""


class NativeTest(CommandCase):
    def test_selectors_and_options_choose_tests(self):
        for arguments, totals in [
            (["a.py::test_one"], "1 passed, 0 failed"),
            (["a.py::test_two[2]"], "1 passed, 0 failed"),
            (["a.py::TestThree"], "0 passed, 1 failed"),
            (["a.py::test_one", "a.py::test_two"], "3 passed, 0 failed"),
            (["a.py", "--", "-m", "slow"], "2 passed, 0 failed"),
            (["a.py", "--", "-m", "not slow", "--tb", "short", "-rs"], "1 passed, 1 failed"),
            (["a.py", "--", "-vv", "-kone"], "1 passed, 0 failed"),
        ]:
            with self.subTest(arguments):
                self.assertIn(totals, self.finish("test", *arguments, script=SUITE)[1])

    def test_wrong_usage_exits_2_and_shows_none_of_the_runner(self):
        for arguments, words in [
            (["a.py::test_none"], "no test is called 'test_none'"),
            (["a.py::test_one", "b.py"], "cannot read 'b.py'"),
            (["a.py", "--", "-k", "one and"], "cannot read the expression 'one and'"),
            (["a.py", "--", "--pdb"], "the pytest option --pdb is unsupported"),
        ]:
            with self.subTest(arguments):
                status, _, err = self.finish("test", *arguments, script=SUITE)
                self.assertEqual(status, 2)
                self.assertRegex(err, rf"\AUsageError: {words}.*\n\Z")

    def test_wrong_usage_in_a_script_is_placed_at_its_call(self):
        script = "import pytest\nprint(pytest.main(['b.py']))"
        _, out, err = self.finish("run", "a.py", script=script)
        self.assertEqual(out, "4\n")
        self.assertTrue(err.startswith("a.py:2:7: UsageError: cannot read 'b.py'"), err)

    def test_a_keyword_that_chooses_nothing_fails(self):
        status, _, err = self.finish("test", "a.py", "--", "-k", "four", script=SUITE)
        self.assertEqual((status, err), (1, "no test is chosen by -k and -m\n"))

    def test_a_file_that_cannot_be_loaded_does_not_stop_the_others(self):
        (self.folder / "b.py").write_text("def test_it(): pass")
        status, out, err = self.finish("test", "a.py", "b.py", script="import absent")
        self.assertEqual((status, out), (1, "FAILED a.py\n1 passed, 1 failed, 0 skipped\n"))
        self.assertTrue(err.startswith("a.py:1:8: ModuleNotFoundError"), err)

    def test_skips_give_their_reasons(self):
        script = """import pytest
@pytest.mark.skipif(True, reason="needs TMA")
@pytest.mark.parametrize("n", [1, 2, 3])
def test_a(n): pass
def test_b(tmp_path): pass
"""
        self.assertEqual(
            self.finish("test", "a.py", script=script)[1].splitlines(),
            [
                "SKIPPED test_a[1] and 2 more: needs TMA",
                "SKIPPED test_b: tmp_path: scripts cannot write files",
                "0 passed, 0 failed, 4 skipped",
            ],
        )

    def test_a_missing_fixture_is_placed_at_its_test(self):
        err = self.finish("test", "a.py", script="\ndef test_it(size): pass")[2]
        self.assertTrue(err.startswith("a.py:2:5: LookupError: fixture 'size' not found"), err)

    def test_run_says_that_it_has_left_tests_out(self):
        status, out, err = self.finish("run", "a.py", script=SUITE)
        self.assertEqual((status, out), (0, ""))
        self.assertIn("`kernelpad test` runs them", err)

    def test_ir_runs_a_file_of_tests(self):
        self.assertIn("3 passed", self.finish("ir", "a.py", "--out", "ir", script=SUITE)[1])


class WasmTest(NativeTest):
    program = "kernelpad-wasm"
