"""The versions of the packages that Kernelpad stands in for."""

from importlib import import_module


class PackageNotFoundError(ModuleNotFoundError):
    pass


def version(distribution_name: str) -> str:
    try:
        return str(import_module(distribution_name.replace("-", "_")).__version__)
    except (ModuleNotFoundError, AttributeError):
        raise PackageNotFoundError(
            f"No package metadata was found for {distribution_name}"
        ) from None
