"""Enough to stamp a report and measure a duration. Local time is UTC."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Any

from _calendar import seconds_since_epoch

_MICROSECONDS = 1_000_000
_SECONDS_IN_A_DAY = 86400


@dataclass(init=False, repr=False, order=True, unsafe_hash=True)
class timedelta:
    days: int
    seconds: int
    microseconds: int

    def __init__(
        self,
        days: float = 0,
        seconds: float = 0,
        microseconds: float = 0,
        milliseconds: float = 0,
        minutes: float = 0,
        hours: float = 0,
        weeks: float = 0,
    ) -> None:
        seconds += ((weeks * 7 + days) * 24 + hours) * 3600 + minutes * 60
        self._total = round(seconds * _MICROSECONDS + milliseconds * 1000 + microseconds)
        whole, self.microseconds = divmod(self._total, _MICROSECONDS)
        self.days, self.seconds = divmod(whole, _SECONDS_IN_A_DAY)

    def total_seconds(self) -> float:
        return self._total / _MICROSECONDS

    def __add__(self, other: Any) -> timedelta:
        if not isinstance(other, timedelta):
            return NotImplemented
        return timedelta(microseconds=self._total + other._total)

    def __sub__(self, other: timedelta) -> timedelta:
        return self + other * -1

    def __mul__(self, factor: float) -> timedelta:
        return timedelta(microseconds=self._total * factor)

    def __bool__(self) -> bool:
        return self._total != 0

    def __str__(self) -> str:
        days = f"{self.days} day{'s' * (abs(self.days) != 1)}, " if self.days else ""
        clock = f"{self.seconds // 3600}:{self.seconds // 60 % 60:02}:{self.seconds % 60:02}"
        return days + clock + (f".{self.microseconds:06}" if self.microseconds else "")

    def __repr__(self) -> str:
        parts = [f"{name}={n}" for name in self.__match_args__ if (n := getattr(self, name))]
        return f"datetime.timedelta({', '.join(parts) or 0})"


@dataclass(frozen=True, order=True)
class datetime:
    year: int
    month: int
    day: int
    hour: int = 0
    minute: int = 0
    second: int = 0
    microsecond: int = 0

    def __post_init__(self) -> None:
        if self._after_epoch(self._since_epoch()) != tuple(vars(self).values()):
            raise ValueError(f"{self!r} is not a valid date and time")

    @staticmethod
    def _after_epoch(elapsed: timedelta) -> tuple[int, ...]:
        return *time.gmtime(elapsed._total // _MICROSECONDS)[:6], elapsed.microseconds

    def _since_epoch(self) -> timedelta:
        *moment, microsecond = vars(self).values()
        return timedelta(0, seconds_since_epoch(*moment), microsecond)

    @classmethod
    def fromtimestamp(cls, timestamp: float) -> datetime:
        return cls(*cls._after_epoch(timedelta(seconds=timestamp)))

    @classmethod
    def now(cls) -> datetime:
        return cls.fromtimestamp(time.time())

    today = utcnow = now

    def timestamp(self) -> float:
        return self._since_epoch().total_seconds()

    def __add__(self, other: timedelta) -> datetime:
        return type(self)(*self._after_epoch(self._since_epoch() + other))

    def __sub__(self, other: datetime | timedelta) -> Any:
        if isinstance(other, datetime):
            return self._since_epoch() - other._since_epoch()
        return self + other * -1

    def strftime(self, format: str) -> str:
        moment = time.gmtime(self._since_epoch()._total // _MICROSECONDS)
        return time.strftime(format.replace("%f", f"{self.microsecond:06}"), moment)

    def isoformat(self, sep: str = "T") -> str:
        return self.strftime(f"%F{sep}%T" + (".%f" if self.microsecond else ""))

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec else str(self)

    def __str__(self) -> str:
        return self.isoformat(" ")
