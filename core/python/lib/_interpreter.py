"""Services for the embedded libraries. Most of them are native."""

from __future__ import annotations


def lazy_exports(owner: dict[str, object], homes: dict[str, str]) -> object:
    """Makes a module's `__getattr__`, so that importing it does not load its rarer parts.

    `homes` gives, for each module that holds such parts, their names separated by spaces.
    """

    def find(name: str) -> object:
        for home, names in homes.items():
            if name in names.split():
                owner[name] = getattr(__import__(home, fromlist=[name]), name)
                return owner[name]
        module = owner["__name__"]
        raise AttributeError(f"{module}.{name} does not exist, or is unsupported in Kernelpad")

    find.homes = homes
    return find
