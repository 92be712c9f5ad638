"""The pinned environments that ./dev installs."""

import json
import os
from dataclasses import dataclass
from pathlib import Path


def home() -> Path:
    if "KERNELPAD_HOME" not in os.environ:
        raise SystemExit("KERNELPAD_HOME is not set; run this through ./dev")
    return Path(os.environ["KERNELPAD_HOME"])


@dataclass(frozen=True)
class CondaPackage:
    environment: str
    name: str
    version: str
    licence: str
    #: Its copy in the package manager's cache, which alone has the package's `info` folder.
    unpacked: Path
    files: list[str]

    def installed(self, pattern: str) -> list[Path]:
        """Those of its files whose paths end as the pattern does."""
        prefix = home() / self.environment
        return self._some([prefix / file for file in self.files if Path(file).match(pattern)])

    def licence_files(self, pattern: str = "*") -> list[Path]:
        return self._some(
            list(filter(Path.is_file, self.unpacked.glob(f"info/licenses/**/{pattern}")))
        )

    def _some(self, files: list[Path]) -> list[Path]:
        if not files:
            raise SystemExit(
                f"a licence of {self.name} is missing. If the package cache was cleaned, remove "
                f"{home() / self.environment} to have it installed again"
            )
        return sorted(files)


def conda_package(environment: str, name: str) -> CondaPackage:
    for file in (home() / environment / "conda-meta").glob(f"{name}-*.json"):
        record = json.loads(file.read_text())
        if record["name"] == name:
            return CondaPackage(
                environment,
                name,
                record["version"],
                record["license"],
                Path(record["extracted_package_dir"]),
                record["files"],
            )
    raise SystemExit(f"the {environment} environment has no package {name}")
