"""Locks and thread-local data for a script's one thread. It cannot start others."""

from __future__ import annotations

from typing import Any


class local:
    pass


class RLock:
    def __init__(self) -> None:
        self._depth = 0

    def acquire(self, blocking: bool = True) -> bool:
        self._depth += 1
        return True

    def release(self) -> None:
        if not self._depth:
            raise RuntimeError("release unlocked lock")
        self._depth -= 1

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *failure: Any) -> None:
        self.release()


class Lock(RLock):
    def acquire(self, blocking: bool = True) -> bool:
        if self.locked() and blocking:
            raise RuntimeError("this thread already holds the lock, so it would wait for ever")
        return not self.locked() and super().acquire()

    def locked(self) -> bool:
        return self._depth > 0


def get_ident() -> int:
    return 1
