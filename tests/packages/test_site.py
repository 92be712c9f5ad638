"""The static site's archive, and the checksums of all three packages."""

import shutil

from package_case import PACKAGES, PackageCase


class SiteTest(PackageCase):
    def test_it_works_under_a_sub_path_of_a_plain_host(self):
        site = self.unpack("*-site.tar.gz")
        self.assert_page_works(f"{self.serve_plainly(self.folder)}{site.name}/", is_isolated=False)
        self.assert_has_licences(site)

    def test_every_package_has_its_checksum(self):
        report = self.output_of(shutil.which("sha256sum"), "--check", "SHA256SUMS", cwd=PACKAGES)
        archives = sorted(f"{archive.name}: OK" for archive in PACKAGES.glob("*gz"))
        self.assertEqual((sorted(report.splitlines()), len(archives)), (archives, 3))
