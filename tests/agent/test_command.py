"""`kernelpad-agent`'s command line, and its start without a usable driver."""

import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

import kernels
from agent_process import KERNELPAD_AGENT, PATIENCE, STAND_IN, Agent
from socket_client import Client


def command(*arguments, given=b""):
    return subprocess.run(
        [KERNELPAD_AGENT, *arguments], input=given, capture_output=True, timeout=PATIENCE
    )


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_standard_output_holds_only_a_url_with_a_new_token(self):
        with Agent() as first, Agent() as second:
            self.assertRegex(first.url, r"^http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{48}$")
            self.assertNotEqual(first.token, second.token)
            self.assertIn("emulated", first.stop())
            self.assertEqual(first.process.stdout.read(), "")

    def test_it_ends_without_waiting_for_a_child_that_its_shell_left(self):
        line = 'exec "$0" --port 0 --driver "$1" 2> >(cat >/dev/null)'
        shell = ["bash", "-c", line, KERNELPAD_AGENT, STAND_IN]
        with subprocess.Popen(shell, stdout=subprocess.PIPE) as agent:
            try:
                agent.stdout.readline()
                agent.terminate()
                self.assertEqual(agent.wait(PATIENCE), 0)
            finally:
                agent.kill()

    def test_a_port_that_is_taken_is_named(self):
        with socket.create_server(("127.0.0.1", 0)) as holder:
            port = str(holder.getsockname()[1])
            done = command("--port", port)
        self.assertEqual(done.returncode, 1)
        self.assertIn(f"port {port}", done.stderr.decode())

    def test_wrong_usage(self):
        for arguments, word in [
            (["--port", "70000"], "70000"),
            (["--device", "-1"], "--device"),
            (["--allow-origin", "*"], "wildcard"),
            (["--allow-origin", "https://example.org/pad"], "no path"),
            (["complie"], "complie"),
            (["compile"], "FILE"),
            (["compile", self.folder / "absent.ttir"], "absent.ttir"),
            (["compile", "/dev/zero"], "larger than 16 MiB"),
            (["compile", "-", "--arch", "gfx942"], "gfx942"),
        ]:
            done = command(*arguments)
            self.assertEqual((done.returncode, done.stdout), (2, b""), arguments)
            self.assertIn(word, done.stderr.decode())

    def test_compile_prints_ptx_for_each_architecture(self):
        file = self.folder / "add.ttir"
        file.write_bytes(kernels.ADD)
        for architecture in ["sm_80", "sm_90", "sm_100"]:
            done = command("compile", file, "--arch", architecture)
            self.assertIn(f".target {architecture}", done.stdout.decode(), done.stderr)

    def test_compile_names_a_fault(self):
        done = command("compile", "-", given=kernels.ADD.replace(b"arith.addi", b"arith.nonsense"))
        self.assertEqual((done.returncode, done.stdout), (1, b""))
        self.assertIn("nonsense", done.stderr.decode())

    def library(self, name, source):
        path = self.folder / name
        compiler = ["clang", "-shared", "-nostdlib", "-xc", "-", "-o", path]
        subprocess.run(compiler, input=source, text=True, check=True)
        return path

    def test_without_a_gpu_it_says_what_is_missing_and_still_compiles(self):
        version = "int cuDriverGetVersion(int* version) { *version = %d; return 0; }"
        for options, driver, words in [
            ([], {"driver": self.folder / "absent.so"}, "no CUDA driver was found"),
            ([], {"driver": self.library("empty.so", "")}, "not a working CUDA driver"),
            ([], {"driver": self.library("old.so", version % 11080)}, "serves CUDA 11.8"),
            ([], {"driver": self.library("bare.so", version % 12000)}, "lacks cu"),
            (["--device", "9"], {}, "no GPU number 9"),
        ]:
            with Agent(*options, **driver) as agent, Client(agent) as client:
                welcome = client.ask("hello")
                self.assertIsNone(welcome["device"])
                self.assertIn(words, welcome["missing"])
                self.assertIn(words, client.ask("load", kernels.ADD, hash="add")["message"])
                compiled = client.ask("compile", kernels.ADD, architecture=86)
                self.assertIn(b".target sm_86", compiled["payload"])
                self.assertIn(words, agent.stop())
