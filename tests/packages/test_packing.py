"""tools/package's own guard, on which the other tests rest."""

import sys

from package_case import NODE, ROOT, PackageCase

sys.path.append(str(ROOT))

from tools.package.archive import write_archive  # noqa: E402


class PackingTest(PackageCase):
    def test_a_file_that_names_the_checkout_or_the_toolchain_is_refused(self):
        folder = self.folder / "package"
        (folder / "bin").mkdir(parents=True)
        for path in [ROOT / "core/cli/files.cpp", NODE]:
            (folder / "bin/program").write_bytes(b"\0" + bytes(path))
            with self.assertRaisesRegex(SystemExit, "bin/program holds this machine's path"):
                write_archive(folder, self.folder / "package.tgz")
