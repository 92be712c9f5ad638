"""The limits on how much a script may be, hold and print."""

from scripts import HERE, Limit, kernel

MIB = 1 << 20


def text_of_size(n):
    end = HERE + '\nprint("ok")\n'
    # The refused script lacks the last line, so it gets that much more.
    return "x = 1\n#" + "." * (n - len(end) - len("x = 1\n#")) + HERE


def names(n, suffix=""):
    return ", ".join(f"a{i}{suffix}" for i in range(n))


def recursion(setting):
    return lambda n: f"import sys\n{setting}\ndef f(n): return n == 1 or f(n - 1){HERE}\nf({n})"


def strings(n):
    return f"piece = b'x' * (16 << 20)\nheld = [piece + b'y' for _ in range({n // 16} - 1)]{HERE}"


def unrolled(n):
    body = f"x = n\nfor i in tl.static_range({n}):{HERE}\n    x = x + n{HERE}\ntl.store(p, x)"
    return kernel(body, expected=3 * n + 3)


def live_tiles(n):
    body = f"""tiles = ()
for i in tl.static_range({n // 8}):
    tiles += (tl.exp(tl.arange(0, 2**20).to(tl.float64) * -(i + n)),)
if n == 0:
    for i in tl.static_range({n // 8}):
        tl.store(p + i, tl.sum(tiles[i]))"""
    return kernel(body, argument="3").replace("out, 3)", "out, 3)" + HERE)


def items(n):
    return kernel("pass", argument=f"(None,) * {n}").replace(f"* {n})", f"* {n}){HERE}")


def assembly(text):
    call = f'tl.inline_asm_elementwise({text!r}, "=r,r", [n], tl.int32, True, 1)'
    return kernel(f"tl.store(p, {call}){HERE}", expected=3)


MOVE = "mov.b32 $0, $1;"

SOURCE = [
    Limit("source", text_of_size, 4_000_000, "the limit is 4 MB", past=4_000_100),
    Limit("parameters", lambda n: f"def f({names(n)}): 0{HERE}", 2000, "too many parameters"),
    Limit("keywords", lambda n: f"dict({names(n, '=0')}){HERE}", 2000, "too many keyword"),
]

PYTHON = [
    Limit("recursion", recursion(""), 999, "the recursion limit is 1000 calls"),
    Limit(
        "raised recursion",
        recursion("sys.setrecursionlimit(10**9)"),
        999_999,
        "the recursion limit is 1000000 calls",
    ),
    Limit("integer", lambda n: f"int(hex(1 << {n - 1}), 16){HERE}", 2**22 - 4, "bits", 2**22 + 1),
    Limit("digits", lambda n: f"int('1' * {n}){HERE}", 4300, "4300 digits"),
    Limit("format", lambda n: f"format('', '.{n}'){HERE}", 10**8, "at most 100000000"),
    Limit("one object", lambda n: f"b'x' * {n}{HERE}", 512 * MIB, "at most 512 MiB"),
    Limit("all objects", strings, 2000, "at most 2 GiB together", past=100_000),
]

OUTPUT = [
    Limit("bytes", lambda n: f"print('x' * {n - 4}){HERE}", 64 * MIB, "64 MiB", 64 * MIB + 4),
    Limit(
        "lines", lambda n: f"print('\\n' * {n - 2}){HERE}", 5_000_000, "5000000 lines", 5_000_002
    ),
]

KERNELS = [
    Limit("axes", lambda n: kernel(f"tl.zeros((1,) * {n}, tl.int32){HERE}"), 8, "8 axes"),
    Limit("tile", lambda n: kernel(f"tl.arange(0, {n}){HERE}"), 2**20, "1048576", past=2**21),
    Limit("values", unrolled, 490_000, "the limit is 500000 values", past=10**12),
    Limit(
        "steps",
        lambda n: kernel(f"for _ in tl.static_range({n}):{HERE}\n    pass{HERE}"),
        1_999_000,
        "the limit is 2000000 steps",
        past=10**12,
    ),
    Limit("live tiles", live_tiles, 64, "need over 1024 MiB", past=1032),
    Limit("items", items, 100_000, "more than 100000 items"),
    Limit("assembly", lambda n: assembly(MOVE.ljust(n - 4)), 100_000, "100000 characters"),
    # Two operands and the carry flag count too.
    Limit("registers", lambda n: assembly(f".reg .b32 r<{n - 3}>; {MOVE}"), 20_000, "20000 reg"),
    Limit("register", lambda n: assembly(f".reg .b32 {'r' * n}; {MOVE}"), 1024, "1024 characters"),
    Limit("dimensions", lambda n: f"import torch\ntorch.ones((1,) * {n}){HERE}", 16, "16 dim"),
]

SHARED = "t = u = (str,)\nfor _ in range(99): t, u = (t, t), (u, u)\n"

# Scripts that would take all memory or never stop printing, with words of their refusal.
BOMBS = {
    f"10**10**9{HERE}": "bits",
    f"'x' * 2**40{HERE}": "at most 512 MiB",
    f"list(range(10**12)){HERE}": "at most 512 MiB",
    f"f'{{1:{10**12}}}'{HERE}": "at most 100000000",
    f"__import__('a.' * 10**6 + 'a'){HERE}": "at most 1000 characters",
    f"import torch\ntorch.ones(2**40){HERE}": "4096.00 GiB for a tensor: one may take",
    f"import torch\ntorch.empty(2**40, 2**40){HERE}": "overflowed",
    f"import torch\nheld = [torch.empty(2**28) for _ in range(10**6)]{HERE}": "cannot allocate",
    f"import json\njson.loads('[' * 10**6){HERE}": "recursion limit",
    f"import re\nre.compile('(' * 10**5){HERE}": "recursion limit",
    f"while True: print('x' * 100_000){HERE}": "too much output",
    f"import sys\nsys.exit('x' * 10**8){HERE}": "too much output",
    f"import warnings\nfor i in range(10**9): warnings.warn(f'{{i:100000}}'){HERE}": "too much",
    f"x = ({HERE}\n" * 100_000: "never closed",
    SHARED.replace("(str,)", "(1,)") + items(1).replace("(None,) * 1", "t"): "100000 items",
    # Its output is held back, since the first program never ends.
    kernel(
        f"""while tl.load(p, volatile=True) == tl.program_id(0):
    pass
while n > 0:
    tl.device_print("x" * 100_000, n){HERE}"""
    ).replace("[(1,)]", "[(2,)]"): "too much output",
}

# Each spends for ever inside one operation, where only a poll of its own can stop it.
ENDLESS = [
    SHARED + "hash(t)",
    SHARED + "t == u",
    "class A: pass\nA.__del__ = A\nA()\nprint()",
    SHARED + "isinstance(1, t)",
    "t = 0\nfor _ in range(99): t = {1: t, 2: t}\nrepr(t)",
    "['a' * 10**7 + 'b'] * 10**6 == ['a' * 10**7 + 'b'] * 10**6",
    "import re\nre.match('(a*)*b', 'a' * 99)",
    "import _regex\n"
    "_regex.Program([(2, 0, 0, '', ''), (10, 0, 0, '', '')], 0).search('', 0, 0, 0, 0)",
    "import torch\ntorch.tensor([[[[]] * 10**5] * 10**5] * 10**5)",
    "import torch\nx = torch.ones(1).expand(10**12)\nx.dot(x)",
    kernel(
        """a = tl.zeros((1024, 1024), tl.float32) + tl.load(p)
for _ in tl.static_range(1000):
    a = tl.dot(a, a)
tl.store(p, tl.sum(a))"""
    ),
]
