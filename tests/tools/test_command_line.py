"""The `kernelpad` command, and `kernelpad-wasm`, which must behave the same."""

import os
import subprocess

from command_case import TIMEOUT, CommandCase

COPY = """import torch, triton, triton.language as tl
@triton.jit
def copy(src, dst, N: tl.constexpr):
    tl.store(dst + tl.arange(0, N), tl.load(src + tl.arange(0, N)))
src, dst = torch.ones(4, device="cuda"), torch.full((8,), 7.0, device="cuda")
"""


class NativeTest(CommandCase):
    def test_wrong_usage_exits_2_and_says_why(self):
        for arguments, words in [
            ([], "run"),
            (["walk"], "unknown command 'walk'"),
            (["--inspect"], "--inspect"),
            (["run"], "FILE"),
            (["run", "missing.py"], "cannot read 'missing.py'"),
            (["run", "."], "cannot read"),
            (["run", "a.py", "--fast"], "unknown option '--fast'"),
            (["run", "a.py", "--threads", "0"], "--threads"),
            (["run", "a.py", "--stray-loads", "maybe"], "--stray-loads"),
            (["run", "a.py", "--check=false"], "check"),
            (["ir", "a.py"], "--out"),
            (["link", "a.py", "b.py"], "unknown argument 'b.py'"),
            (["serve", "--port", "70000"], "--port"),
            (["run", "a.py", "--timeout", "0"], "'0' is not a number of seconds"),
            (["run", "a.py", "--timeout", "nan"], "'nan' is not a number of seconds"),
            (["run", "a.py", "--timeout", "5s"], "'5s' is not a number of seconds"),
            (["run", "missing.py", "--watch"], "cannot watch 'missing.py'"),
            (["run", "-", "--watch"], "cannot watch '-'"),
        ]:
            with self.subTest(arguments):
                status, out, err = self.finish(*arguments)
                self.assertEqual((status, out), (2, ""))
                self.assertIn(words, err)

    def test_help_describes_the_command_asked_about_with_examples(self):
        options = {"run": "--watch", "test": "--timeout", "ir": "--out DIR", "link": "--base URL"}
        for command, option in {**options, "serve": "--port N"}.items():
            status, out, _ = self.finish(command, "--help")
            self.assertEqual(status, 0)
            self.assertIn(option, out)
            self.assertIn(f"Examples:\n  {self.program} {command}", out)

    def test_the_version_goes_to_standard_output(self):
        status, out, err = self.finish("--version")
        self.assertEqual((status, err), (0, ""))
        self.assertRegex(out, r"\AKernelpad \d+\.\d+\.\d+\n\Z")

    def test_arguments_reach_the_script_as_they_were_typed(self):
        script = "import sys\nprint(sys.argv[1:])"
        words = ["[1,2]", "", "{}", "-5", "-.5", "-", "test", "a,b", "a=b", "%%", "++", "x"]
        self.assertEqual(self.finish("run", "a.py", *words, script=script), (0, f"{words}\n", ""))
        words = ["--help", "--", "-h"]
        for start in [["a.py", "--"], ["--", "a.py"]]:
            self.assertEqual(self.finish("run", *start, *words, script=script)[1], f"{words}\n")

    def test_a_dash_reads_the_script_from_standard_input(self):
        script = "import sys, a\nprint(sys.argv, a.SIZE)\n1 / 0"
        status, out, err = self.finish("run", "-", "x", script="SIZE = 4", piped=script)
        self.assertEqual((status, out), (1, "['-', 'x'] 4\n"))
        self.assertTrue(err.startswith("<stdin>:3:1: ZeroDivisionError"), err)
        self.assertIn("1 passed", self.finish("test", "-", piped="def test_it(): pass")[1])
        link = self.finish("link", "-", piped="print(6 * 7)")[1].strip()
        self.assertEqual(self.finish("run", link), (0, "42\n", ""))

    def test_an_endless_file_is_refused(self):
        os.symlink("/dev/zero", self.folder / "endless.py")
        with open("/dev/zero") as zeros:
            for file, expected in [("/dev/zero", 2), ("-", 2), ("a.py", 1)]:
                status, _, err = self.finish("run", file, script="import endless", stdin=zeros)
                self.assertEqual(status, expected)
                self.assertIn("64 MB", err)
        self.assertTrue(err.startswith("a.py:1:"), err)

    def test_output_that_cannot_be_written_fails_the_run(self):
        with open("/dev/full", "w") as full:
            status, _, err = self.finish("run", "a.py", script="print(1)", stdout=full)
        self.assertEqual(status, 1)
        self.assertIn("cannot write the output", err)

    def test_the_script_gets_its_arguments_and_sets_the_status(self):
        script = "import sys\nprint(sys.argv)\nsys.exit(5)"
        result = self.finish("run", "a.py", "ü b", "--threads", "1", "--", "--tf32", script=script)
        self.assertEqual(result, (5, "['a.py', 'ü b', '--tf32']\n", ""))

    def test_streams_stay_in_order_and_plain_in_a_pipe(self):
        script = "import sys\nprint(1)\nprint(2, file=sys.stderr)\nprint(3)\n1 / 0"
        status, out, _ = self.finish("run", "a.py", script=script, stderr=subprocess.STDOUT)
        self.assertEqual(status, 1)
        self.assertTrue(out.startswith("1\n2\n3\na.py:5:1: ZeroDivisionError"), out)

    def test_stray_loads_stop_the_run_unless_told_to_warn(self):
        script = COPY + "copy[(1,)](src, dst, 8)\nprint(dst.sum().item())"
        status, _, err = self.finish("run", "a.py", script=script)
        self.assertEqual(status, 1)
        self.assertIn("--stray-loads warn", err)
        status, out, err = self.finish("run", "--stray-loads", "warn", "a.py", script=script)
        self.assertEqual((status, out), (0, "4.0\n"))
        self.assertIn("a.py:4:", err)

    def test_a_cpu_tensor_is_warned_about_once(self):
        script = COPY + "for _ in range(3): copy[(1,)](src.cpu(), dst, 4)"
        status, _, err = self.finish("run", "a.py", script=script)
        self.assertEqual((status, err.count("'src' is a CPU tensor")), (0, 1))

    def test_the_environment_variables_of_triton_are_heeded(self):
        script = "import os\nos.environ.update(TRITON_INTERPRET='1', TRITON_DEBUG='1')\n" + COPY
        script += "print(copy[(1,)](src.cpu(), dst, 4).metadata.debug)"
        self.assertEqual(self.finish("run", "a.py", script=script), (0, "True\n", ""))

    def test_the_shells_variables_reach_the_script_and_its_kernels(self):
        script = COPY + "print(copy[(1,)](src, dst, 4).metadata.debug)"
        result = self.finish("run", "a.py", script=script, env={"TRITON_DEBUG": "1"})
        self.assertEqual(result, (0, "True\n", ""))
        script = "import os\ndef test_it(): assert os.environ['SIZE'] == 'é=1'"
        self.assertEqual(self.finish("test", "a.py", script=script, env={"SIZE": "é=1"})[0], 0)

    def test_a_links_script_sees_no_variables_and_no_folder(self):
        script = "import os\nprint(dict(os.environ), os.getcwd())\nimport helper"
        link = self.finish("link", "a.py", script=script)[1].strip()
        _, out, err = self.finish("run", link, env={"SECRET": "1"})
        self.assertEqual(out, "{} /\n")
        self.assertIn("paste its code into the script", err)

    def test_absolute_paths_start_from_the_working_folder(self):
        (self.folder / "lib").mkdir()
        (self.folder / "lib/helper.py").write_text("ANSWER = 42")
        script = (
            "import os, sys\n"
            "sys.path.append(os.path.join(os.path.dirname(os.path.abspath(__file__)), 'lib'))\n"
            "import helper\nprint(helper.ANSWER, os.getcwd())"
        )
        result = self.finish("run", "a.py", script=script)
        self.assertEqual(result, (0, f"42 {self.folder.resolve()}\n", ""))

    def test_bytes_that_are_not_utf8_become_one_character_each(self):
        script = (
            "import os, sys\nfor text in sys.argv[1], os.environ['A']: print(len(text), text[2])"
        )
        result = self.finish("run", "a.py", b"\x80\x80x", script=script, env={"A": b"\x80\xffy"})
        self.assertEqual(result, (0, "3 x\n3 y\n", ""))

    def test_ir_writes_a_file_for_each_specialisation(self):
        script = COPY + "for n in (2, 4, 2): copy[(1,)](src, dst, n)"
        self.assertEqual(self.finish("ir", "a.py", "--out", "x/y", script=script)[0], 0)
        files = {path.name: path.read_text() for path in (self.folder / "x/y").iterdir()}
        self.assertEqual(sorted(files), ["copy.2.ttir", "copy.ttir"])
        self.assertIn("tensor<4xi32>", files["copy.2.ttir"])
        status, _, err = self.finish("ir", "a.py", "--out", "a.py", script=script)
        self.assertEqual(status, 1)
        self.assertIn("cannot write", err)

    def test_ir_names_the_files_of_an_earlier_run(self):
        script = COPY + "copy[(1,)](src, dst, 4)\n"
        self.finish("ir", "a.py", "--out", "ir", script=script + "copy[(1,)](src, dst, 2)")
        err = self.finish("ir", "a.py", "--out", "ir", script=script)[2]
        self.assertEqual(err, "wrote ir/copy.ttir\nir/copy.2.ttir is left from an earlier run\n")

    def test_checks_that_a_link_asks_for_are_not_dropped_in_silence(self):
        link = self.finish("link", "a.py", "--check", script="print(1)")[1].strip()
        self.assertIn("the link's checks are not made", self.finish("run", link, "--reference")[2])

    def test_text_files_are_read_with_plain_line_ends(self):
        (self.folder / "data.txt").write_bytes(b"a\r\nb\rc\n")
        script = "import pathlib\nprint(repr(pathlib.Path('data.txt').read_text()))"
        self.assertEqual(self.finish("run", "a.py", script=script)[1], "'a\\nb\\nc\\n'\n")

    def test_integer_products_that_a_gpu_refuses_are_warned_about_once(self):
        script = "import torch\na = torch.ones(8, 8, dtype=torch.int8, device='cuda')\n"
        quiet = "a.cpu() @ a.cpu(), a.float() @ a.float(), torch._int_mm(a, a)"
        self.assertEqual(self.finish("run", "a.py", script=script + quiet), (0, "", ""))
        status, _, err = self.finish("run", "a.py", script=script + "a @ a\ntorch.mm(a, a)")
        self.assertEqual((status, err.count("Warning")), (0, 1))
        self.assertTrue(err.startswith("a.py:3:1: UserWarning: PyTorch cannot multiply"), err)

    def test_ir_says_when_nothing_was_launched(self):
        status, _, err = self.finish("ir", "a.py", "--out", "x", script="pass")
        self.assertEqual(status, 0)
        self.assertIn("launched no kernel", err)

    def test_skipped_assertions_are_mentioned_once(self):
        kernel = "import triton\n@triton.jit\ndef k(n):\n    assert n > 5\n    assert n > 6\n"
        status, _, err = self.finish("run", "a.py", script=kernel + "k[(1,)](2)")
        self.assertEqual((status, err.count("assertions in kernels are skipped")), (0, 1))

    def test_test_fails_when_a_test_does(self):
        script = "def test_good(): assert True\ndef test_bad(): assert 1 == 2"
        status, out, _ = self.finish("test", "a.py", script=script)
        self.assertEqual(status, 1)
        self.assertRegex(out, "1 passed")

    def test_test_runs_every_file_that_it_is_given(self):
        (self.folder / "b.py").write_text("def test_bad(): assert 1 == 2")
        status, out, _ = self.finish("test", "a.py", "b.py", script="def test_good(): pass")
        self.assertEqual(status, 1)
        self.assertIn("1 passed, 1 failed", out)

    def test_siblings_are_found_beside_the_script(self):
        (self.folder / "sub").mkdir()
        (self.folder / "sub" / "main.py").write_text("import sizes\nprint(sizes.BLOCK)")
        (self.folder / "sub" / "sizes.py").write_text("BLOCK = 64")
        self.assertEqual(self.finish("run", "sub/main.py"), (0, "64\n", ""))

    def test_a_closed_pipe_ends_the_script_quietly(self):
        process = self.start("run", "a.py", script="while True: print('more')")
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.wait(TIMEOUT), 141)
        self.assertEqual(process.stderr.read(), "")


class WasmTest(NativeTest):
    program = "kernelpad-wasm"
