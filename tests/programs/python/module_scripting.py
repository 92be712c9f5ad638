"""argparse, logging, warnings, sys, importlib, datetime and other aids to scripts."""

from transcript import show

import argparse
import importlib.util
import logging
import sys
import threading
import timeit
import traceback
import warnings
from datetime import datetime, timedelta

parser = argparse.ArgumentParser(prog="demo", exit_on_error=False)
parser.add_argument("sizes", type=int, nargs="*", default=[8])
parser.add_argument("-b", "--block-size", type=int, default="64")
parser.add_argument("--dtype", choices=["fp16", "fp32"])
parser.add_argument("--range", type=float, nargs=2)
parser.add_argument("--tag", action="append")
parser.add_argument("-v", action="count", default=0)
parser.add_argument("--check", action=argparse.BooleanOptionalAction)
parser.add_argument("--fast", action="store_true")
commands = argparse.ArgumentParser(prog="demo", exit_on_error=False)
commands.add_subparsers(dest="command").add_parser("run").add_argument("name")


def parsed(line, parser=parser):
    return sorted(vars(parser.parse_args(line.split())).items())


logging.basicConfig(stream=sys.stdout, level="INFO", format="%(levelname)-8s %(name)s:%(lineno)d %(message)s")
logging.debug("hidden")
logging.getLogger("a").setLevel(logging.DEBUG)
logging.getLogger("a.b").debug("%d%%", 5)
logging.error("failed")

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    warnings.filterwarnings("ignore", message="quiet.*")
    warnings.warn("Quiet please")
    warnings.warn("old", DeprecationWarning)

try:
    int("x")
except ValueError:
    lines = traceback.format_exc().splitlines()
    print(lines[0], lines[2], lines[-1], sys.exc_info()[0])

show(globals(), r'''
parsed("")
parsed("1 -2 -b32 --dt=fp16 --range -1 2.5 --tag a --tag b -vv --no-check --fast")
parsed("-b x")
parsed("--range 1")
!parsed("--dtype int8")
parser.parse_known_args(["--other"])[1], parsed("run x", commands)
[(w.category, str(w.message)) for w in caught], warnings.simplefilter("error")
warnings.warn("loud")
sys.version_info >= (3, 13), sys.maxsize, sys.float_info.epsilon, importlib.import_module("math").pi, importlib.util.find_spec("absent_module")
timeit.timeit("x += 1", "x = 0", number=3) >= 0, len(timeit.repeat(dict, repeat=2, number=1))
str(datetime(2024, 2, 28, 23) + timedelta(hours=1.5)), str(datetime(2025, 1, 1) - datetime(2024, 1, 1, 0, 0, 1, 5)), timedelta(minutes=-1), f"{datetime(2001, 2, 3):%d %b}"
!datetime(2023, 2, 29)
(lock := threading.Lock()).acquire(), lock.acquire(False), lock.release(), lock.locked()
(tiled := argparse.ArgumentParser()).add_argument("--tile", nargs="?", const="16", type=int) and parsed("--tile", tiled)
''')
print("ok")
