"""The calendar functions of `time`. Local time is UTC."""

from __future__ import annotations

import time
from collections import namedtuple

import _interpreter

struct_time = namedtuple(
    "struct_time", "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst"
)

_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTHS = """January February March April May June July August September October November
    December""".split()


def _days_before(year: int) -> int:
    """From the start of 1970 to the start of that year."""
    past = year - 1
    return past * 365 + past // 4 - past // 100 + past // 400 - 719162


def _month_lengths(year: int) -> list[int]:
    february = _days_before(year + 1) - _days_before(year) - 337
    return [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]


def seconds_since_epoch(
    year: int, month: int, day: int, hour: int, minute: int, second: int
) -> int:
    days = _days_before(year) + sum(_month_lengths(year)[: month - 1]) + day - 1
    return ((days * 24 + hour) * 60 + minute) * 60 + second


def gmtime(seconds: float | None = None) -> struct_time:
    days, rest = divmod(int((time.time() if seconds is None else seconds) // 1), 86400)
    year = 1971 + days * 400 // 146097
    while _days_before(year) > days:
        year -= 1
    day = day_of_year = days - _days_before(year) + 1
    lengths = _month_lengths(year)
    month = 1
    while day > lengths[month - 1]:
        day -= lengths[month - 1]
        month += 1
    clock = rest // 3600, rest // 60 % 60, rest % 60
    return struct_time(year, month, day, *clock, (days + 3) % 7, day_of_year, 0)


localtime = gmtime


def _fields(moment: tuple) -> dict[str, str]:
    year, month, day, hour, minute, second, weekday, day_of_year, _ = moment
    numbers = [year % 100, month, day, hour, (hour - 1) % 12 + 1, minute, second]
    fields = {code: f"{number:02}" for code, number in zip("ymdHIMS", numbers)}
    fields |= {"Y": str(year), "j": f"{day_of_year:03}", "e": f"{day:2}", "%": "%"}
    fields |= {"A": _DAYS[weekday], "B": _MONTHS[month - 1], "p": "AM" if hour < 12 else "PM"}
    fields |= {"a": fields["A"][:3], "b": fields["B"][:3], "Z": "UTC", "z": "+0000"}
    fields["F"] = "{Y}-{m}-{d}".format_map(fields)
    fields["T"] = fields["X"] = "{H}:{M}:{S}".format_map(fields)
    fields["c"] = "{a} {b} {e} {T} {Y}".format_map(fields)
    return fields


def strftime(format: str, moment: tuple | None = None) -> str:
    fields = _fields(moment or gmtime())
    text, letters = "", iter(format)
    for letter in letters:
        if letter == "%" and (code := next(letters, "%")) not in fields:
            _interpreter.reject(f"the time format %{code}")
        text += fields[code] if letter == "%" else letter
    return text


def asctime(moment: tuple | None = None) -> str:
    return strftime("%c", moment)


def ctime(seconds: float | None = None) -> str:
    return asctime(gmtime(seconds))
