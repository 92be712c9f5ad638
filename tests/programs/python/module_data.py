"""random, struct, statistics, json and pprint."""

from transcript import show

import json
import pprint
import random
import statistics
import struct

pprint.pprint({"b": list(range(8)), "a": {"deep": [(1,), "text" * 3], "set": {2, 1}}}, width=30)
print(json.dumps({"b": [1, {}], "a": {"c": None}}, indent=2, sort_keys=True))

show(globals(), r'''
random.seed(42), random.random(), random.randint(1, 100), random.randrange(10, 0, -3), random.choice("abc"), random.uniform(1, 2), random.getrandbits(70)
(x := list(range(8)), random.shuffle(x)), random.sample(range(10), 3), random.sample(range(1000), 7), random.choices("ab", [1, 3], k=5), random.choices("abc", k=3)
[round(v, 12) for v in (random.gauss(), random.gauss(), random.normalvariate(), random.expovariate(), random.triangular())], random.randbytes(3)
random.Random(2**80 + 1).random(), random.Random(-1).random(), random.Random(1.5).random(), (s := random.getstate(), random.random() == (random.setstate(s) or random.random()))[1]
random.randint(2, 1)
struct.pack("<fIh", 1.5, 7, -2), struct.pack(">e?2sx", 0.1, 5, b"abc"), struct.calcsize("bq"), struct.calcsize("=bq"), struct.unpack("<2Hd", bytes(range(12)))
[struct.unpack("e", struct.pack("e", v))[0] for v in (65504, 6e-8, 1e-9, -2049, 2051, float("inf"))], struct.unpack_from("B", b"abc", 1)
struct.pack("e", 65520.0)
!struct.pack("B", 256)
!struct.unpack("I", b"")
statistics.mean([1, 2, 3]), statistics.mean([0.1] * 3), statistics.median([4, 1, 2, 3]), statistics.mode("abb"), statistics.stdev([1.5, 2.5, 9]), statistics.pvariance([1, 2, 4])
statistics.quantiles(range(10)), statistics.quantiles([1, 5, 7], n=3, method="inclusive"), statistics.fmean([1, 2]), round(statistics.geometric_mean([2, 8]), 9)
!statistics.mean([])
json.dumps({1: (True, 1.5, float("nan")), "é😀\n": "\"/"}), json.dumps(["é", {2}], ensure_ascii=False, default=list, separators=(",", ":"))
json.dumps({1})
json.loads(' {"a": [1, -2.5e1, null, true, {}], "\\u00e9\\ud83d\\ude00\\n": -Infinity} ')
json.loads("[1 2]")
json.loads('{"a": }')
json.loads("1 x")
''')
print("ok")
