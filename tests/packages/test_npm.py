"""The npm tarball, installed offline into a project of its own."""

import json
import os
import shutil
import signal
from pathlib import Path
from urllib.parse import urlsplit

from package_case import EXAMPLE, HERE, NODE, PACKAGES, ROOT, VERSION, PackageCase

OLDEST_NODE = Path(os.environ["KERNELPAD_OLDEST_NODE"])
TOOLS = ROOT / "node_modules/.bin"


class NpmTest(PackageCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.folder / "package.json").write_text('{"type": "module"}')
        tarball = PACKAGES / f"kernelpad-{VERSION}.tgz"
        install = [shutil.which("npm"), "install", "--offline", "--no-audit", tarball]
        cls.output_of(*install, env={**cls.with_only(NODE), "HOME": cls.folder})
        cls.package = cls.folder / "node_modules/kernelpad"
        cls.command = cls.folder / "node_modules/.bin/kernelpad"

    @classmethod
    def with_only(cls, node):
        """An environment whose PATH holds nothing else."""
        folder = cls.folder / f"path to {node.parents[1].name}"
        if not folder.exists():
            folder.mkdir()
            (folder / "node").symlink_to(node)
        return {"PATH": folder}

    def test_the_command_runs_an_example_and_tests_on_the_oldest_node_and_the_pinned_one(self):
        (self.folder / "test_sum.py").write_text("def test_sum(): assert 1 + 1 == 2")
        for node in [OLDEST_NODE, NODE]:
            with self.subTest(node):
                env = self.with_only(node)
                out = self.output_of(self.command, "run", self.package / EXAMPLE, env=env)
                self.assertEqual(out.splitlines()[-1], "ok")
                out = self.output_of(self.command, "test", "test_sum.py", env=env)
                self.assertIn("1 passed", out)

    def test_the_manifest_has_the_commands_version_and_the_oldest_node_that_is_tested(self):
        manifest = json.loads((self.package / "package.json").read_text())
        said = self.output_of(self.command, "--version", env=self.with_only(NODE))
        self.assertEqual(said, f"Kernelpad {manifest['version']}\n")
        major = self.output_of(OLDEST_NODE, "--version").removeprefix("v").split(".")[0]
        self.assertEqual(manifest["engines"], {"node": f">={major}"})

    def test_serve_gives_a_working_page_and_nothing_outside_it(self):
        serve = [self.command, "serve", "--port"]
        env = self.with_only(OLDEST_NODE)
        server, url = self.start_server(*serve, "0", env=env)
        self.assert_page_works(url, is_isolated=True)
        for path in ["/../package.json", "/%2e%2e/package.json", "/%", "/%00", "/assets", "/no"]:
            self.assertEqual(self.request(url, path).status, 404, path)
        self.assertEqual(self.request(url, "/", "POST").status, 405)
        self.assertEqual(self.request(url, "/docs/install.html?x=1", "HEAD").status, 200)

        second = self.finish(*serve, str(urlsplit(url).port), env=env)
        self.assertEqual(second.returncode, 1)
        self.assertIn("it is in use", second.stderr)
        server.send_signal(signal.SIGINT)
        self.assertIn(server.wait(), [130, -signal.SIGINT])

    def test_a_project_can_type_check_and_bundle_the_api(self):
        shutil.copytree(HERE / "consumer", self.folder, dirs_exist_ok=True)
        env = self.with_only(NODE)
        strictly = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"]
        self.output_of(TOOLS / "tsc", *strictly, "main.ts", env=env)
        self.output_of(TOOLS / "vite", "build", env=env)
        self.assert_page_works(self.serve_plainly(self.folder / "dist"), is_isolated=False)

    def test_the_api_says_that_it_is_not_for_node(self):
        code = "import { Kernelpad } from 'kernelpad'; await Kernelpad.load()"
        done = self.finish(NODE, "--input-type=module", "--eval", code)
        self.assertIn("Error: Kernelpad's API needs a browser", done.stderr)

    def test_it_has_the_licences_of_what_it_holds(self):
        self.assertNotIn("NVIDIA", self.assert_has_licences(self.package))
