"""The Linux archive, unpacked and then moved; and `cmake --install`, which makes it."""

import re
import shutil
from pathlib import Path

from package_case import EXAMPLE, ROOT, VERSION, PackageCase

C_LIBRARY = re.compile(r"ld-linux.*|lib(c|m|dl|rt|pthread)\.so\.\d+")
# As docs/install.md states it.
OLDEST_GLIBC = (2, 34)


class LinuxTest(PackageCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.package = cls.unpack("*-linux-*.tar.gz").rename(cls.folder / "moved")
        # As people put them on their PATH.
        cls.command, cls.agent = cls.folder / "kernelpad", cls.folder / "kernelpad-agent"
        for link in [cls.command, cls.agent]:
            link.symlink_to(cls.package / "bin" / link.name)
        cls.example = cls.package / "share/kernelpad" / EXAMPLE
        cls.binaries = [*cls.package.glob("bin/*"), *cls.package.glob("lib/*/*")]

    def assert_needs_only_the_c_library(self, prefix):
        for program in (prefix / "bin").iterdir():
            listing = self.output_of(program, env={"LD_TRACE_LOADED_OBJECTS": "1"})
            found = dict(re.findall(r"(\S+) => (.+?)(?: \(0x\w+\))?$", listing, re.MULTILINE))
            self.assertIn("libstdc++.so.6", found)
            for name, path in found.items():
                is_ours = Path(path).resolve().is_relative_to(prefix)
                self.assertTrue(is_ours or C_LIBRARY.fullmatch(name), f"{name} => {path}")

    def test_the_command_runs_an_example(self):
        self.assertEqual(self.output_of(self.command, "run", self.example).splitlines()[-1], "ok")

    def test_the_agent_compiles_ptx_with_libdevice(self):
        example = self.example.with_name("04_fused_activation.py")
        self.output_of(self.command, "ir", example, "--out", "ttir")
        files = sorted((self.folder / "ttir").iterdir())
        self.assertTrue(any(re.search(r"__nv_|math\.erf", file.read_text()) for file in files))
        for file in files:
            ptx = self.output_of(self.agent, "compile", file, "--arch", "sm_80")
            self.assertRegex(ptx, r"(?s)\.target sm_80.*\.entry .*st\.global")
            self.assertNotIn(".extern .func", ptx)

    def test_the_agent_serves_the_page_without_a_gpu(self):
        _, url = self.start_server(self.agent, "--port", "0", "--driver", self.folder / "none.so")
        self.assert_page_works(url, is_isolated=True)

    def test_both_commands_have_the_packages_version(self):
        for program in [self.command, self.agent]:
            self.assertEqual(self.output_of(program, "--version"), f"Kernelpad {VERSION}\n")

    def test_it_needs_only_the_c_library_of_the_stated_age(self):
        self.assert_needs_only_the_c_library(self.package)
        needs = self.output_of(shutil.which("llvm-readelf"), "--version-info", *self.binaries)
        versions = [(2, int(minor)) for minor in re.findall(r"GLIBC_2\.(\d+)", needs)]
        self.assertLessEqual(max(versions), OLDEST_GLIBC)

    def test_it_holds_no_test_tool_and_no_library_without_its_licence(self):
        names = {path.name.split(".")[0] for path in self.binaries}
        libraries = {"libgcc_s", "libhwy", "libstdc++", "libzstd"}
        self.assertEqual(names, {"kernelpad", "kernelpad-agent", *libraries})
        self.assertEqual(list(self.package.rglob("libcuda*")), [])
        owners = [
            "libdevice.10.bc",
            "RUNTIME LIBRARY EXCEPTION",
            "LLVM Exceptions",
            "Zstandard",
        ]
        self.assert_has_licences(self.package, *owners)

    def test_cmake_installs_under_any_prefix_and_again(self):
        install = [shutil.which("cmake"), "--install", ROOT / "build/native", "--prefix", "/a b"]
        for _ in range(2):
            self.output_of(*install, env={"DESTDIR": self.folder / "staged"})
        prefix = self.folder / "staged/a b"
        self.assert_needs_only_the_c_library(prefix)
        out = self.output_of(prefix / "bin/kernelpad", "run", prefix / "share/kernelpad" / EXAMPLE)
        self.assertEqual(out.splitlines()[-1], "ok")
        self.assertTrue((prefix / "share/kernelpad/web/index.html").exists())
