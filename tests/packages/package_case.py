"""The base of tests that use a package as a stranger would: elsewhere, with no environment.

`./dev package` refuses to pack a file that names the checkout or the toolchain, so nothing but the
environment could lead a package back to them.
"""

import http.client
import re
import shutil
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path
from urllib.parse import urlsplit

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PACKAGES = ROOT / "build/packages"
VERSION = re.search(r"project\(kernelpad VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
NODE = Path(shutil.which("node"))
EXAMPLE = "examples/05_softmax.py"
# Seconds after which something has hung, even on a busy machine.
PATIENCE = 300


class PackageCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = cls.enterClassContext(tempfile.TemporaryDirectory(prefix="with space é "))
        cls.folder = Path(folder).resolve()

    @classmethod
    def unpack(cls, pattern):
        [archive] = PACKAGES.glob(pattern)
        shutil.unpack_archive(archive, cls.folder, filter="data")
        return cls.folder / archive.name.removesuffix(".tar.gz")

    @classmethod
    def finish(cls, *command, **options):
        options = {"cwd": cls.folder, "env": {}, **options}
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)

    @classmethod
    def output_of(cls, *command, **options):
        done = cls.finish(*command, **options)
        if done.returncode != 0:
            raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def start_server(self, *command, **options):
        """Gives its process, and the address that is the first line of its output."""
        options = {"cwd": self.folder, "env": {}, "stderr": subprocess.DEVNULL, **options}
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)
        self.enterContext(server)
        self.addCleanup(server.terminate)
        watchdog = threading.Timer(PATIENCE, server.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        return server, re.search(r"http://127\.0\.0\.1:\d+/[^\s)]*", server.stdout.readline())[0]

    def serve_plainly(self, folder):
        """As a static host that sends no special header."""
        python = [shutil.which("python"), "-u", "-m", "http.server", "--bind", "127.0.0.1", "0"]
        return self.start_server(*python, cwd=folder)[1]

    def request(self, url, path, method="GET"):
        connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.request(method, path)
        return connection.getresponse()

    def assert_page_works(self, url, *, is_isolated):
        seen = self.output_of(NODE, HERE / "visit.ts", url, env=None)
        self.assertEqual(seen, "isolated\n" if is_isolated else "not isolated\n")

    def assert_has_licences(self, package, *more):
        self.assertIn("Apache License", (package / "LICENSE").read_text())
        notices = (package / "THIRD-PARTY-NOTICES.txt").read_text()
        for words in ["Boost Software License", "Microsoft Corporation", "Rich Felker", *more]:
            self.assertIn(words, notices)
        return notices
