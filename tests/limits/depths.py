"""The limits that guard the stack. Run by itself, it prints their scripts for the browser tests."""

import json

from scripts import HERE, Limit, kernel, nested_blocks

# Of the evaluator's own stack.
LEVELS = {"kernelpad": 4000, "kernelpad-wasm": 500}


def wrapped(opener, closer, count, innermost="x"):
    return opener * count + innermost + closer * count


def expression(opener, closer):
    return lambda n: f"x = [0]\nf = lambda y: y\ny = {wrapped(opener, closer, n)}{HERE}"


def pattern(n):
    return f"match {wrapped('[', ']', 90, '1')}:\n case {wrapped('[', ']', n)}: pass{HERE}"


def comprehensions(n):
    clauses = "[1 " + "for _ in x " * n + "if "
    return f"x = [1]\nassert {wrapped(clauses, ']', 90, '1')} == [1]{HERE}"


def everything_at_once(n):
    chain = "x" + " + x" * 195
    return "x = 1\n" + nested_blocks("def f():", 50, f"y = {wrapped('[', ']', n, chain)}{HERE}")


def helpers(n):
    helper = f"""@triton.jit
def down(x, LEFT: tl.constexpr):
    if LEFT == 1:
        return x
    else:
        return 1 + down(x, LEFT - 1){HERE}"""
    return kernel(f"tl.store(p, down(n, {n}))", helper, expected=n + 2)


def ladder(n):
    arms = "".join(f"\nelif n == {i}:{HERE}\n    tl.store(p, {i})" for i in range(1, n))
    return kernel("if n == 0:\n    pass" + arms, argument="199", expected=199)


def loops(n):
    helper = f"""@triton.jit
def inner(p, n, LEFT: tl.constexpr):
    if LEFT == 0:
        tl.store(p, 7)
    else:
{chr(10).join(" " * (8 + level) + "for _ in range(n - 2):" + HERE for level in range(40))}
{" " * 48}inner(p, n, LEFT - 1)"""
    return kernel(f"inner(p, n, {n // 40})", helper, expected=7)


def sum_in_kernel(n):
    return kernel(f"x = n{' + n' * (n - 1)}{HERE}\ntl.store(p, x)", expected=3 * n)


SYNTAX = [
    Limit("blocks", lambda n: nested_blocks("if 1:", n, "pass" + HERE), 50, "the limit is 50"),
    Limit(
        "contexts",
        lambda n: (
            f"from contextlib import nullcontext as c\nwith {', '.join(['c()'] * n)}: 0{HERE}"
        ),
        50,
        "too many nested contexts",
        past=52,
    ),
    Limit("clauses", comprehensions, 50, "too many nested loops"),
    Limit("brackets", expression("[", "]"), 99, "the limit is 100"),
    Limit("calls", expression("f(", ")"), 99, "the limit is 100"),
    Limit("f-strings", expression("f'{", "}'"), 49, "the limit is 100"),
    Limit("lambdas", expression("lambda: ", ""), 99, "the limit is 100"),
    Limit("negations", expression("not ", ""), 99, "the limit is 100"),
    Limit("conditionals", expression("0 if 0 else ", ""), 99, "the limit is 100"),
    Limit("patterns", pattern, 99, "the limit is 100"),
    Limit("sum", lambda n: f"x = 1{' + 1' * (n - 1)}{HERE}\nassert x == {n}", 300, "limit is 300"),
    Limit("subscripts", lambda n: f"x = 'a'{'[0]' * (n - 1)}{HERE}", 300, "the limit is 300"),
    Limit("all at once", everything_at_once, 98, "the limit is 100", past=100),
]

KERNELS = [
    Limit("helpers", helpers, 64, "nested more than 64 deep"),
    Limit("run-time elif", ladder, 200, "nested more than 200 deep"),
    Limit("run-time loops", loops, 200, "nested more than", past=240),
    Limit("sum in a kernel", sum_in_kernel, 300, "the limit is 300"),
]

ENDLESS = """
def nest(wrap, value=None):
    for _ in range(10_000):
        value = wrap(value)
    return value
sys.setrecursionlimit(10**6)
"""


def special(method, parameters, body, use):
    return f"class A:\n    def {method}({parameters}): return {body}{HERE}\n{use}"


# Each goes round through the evaluator's own stack without end.
CYCLES = {
    "repr": f"repr(nest(lambda x: [x])){HERE}",
    "repr of dicts": f"repr(nest(lambda x: {{0: x}})){HERE}",
    "equality": f"nest(lambda x: [x]) == nest(lambda x: [x]){HERE}",
    "order": f"nest(lambda x: (x,), 1) < nest(lambda x: (x,), 2){HERE}",
    "hash": f"hash(nest(lambda x: (x,))){HERE}",
    "isinstance": f"isinstance(1, nest(lambda x: (x,), str)){HERE}",
    "iterators": f"next(nest(lambda x: map(abs, x), [1])){HERE}",
    "exceptions": f"str(nest(ValueError)){HERE}",
    "deepcopy": f"import copy\nrepr(copy.deepcopy(nest(lambda x: [x]))){HERE}",
    "generators": f"def g(): yield from g(){HERE}\nnext(g())",
    "exec": f"import builtins\ndef f(): builtins.exec('f()'){HERE}\nf()",
    "sorted": f"def f(x): return sorted([x], key=f){HERE}\nf(0)",
    "constructors": special("__init__", "self", "A()", "A()"),
    "operators": special("__add__", "self, x", "self + x", "A() + 1"),
    "attributes": special("__getattr__", "self, name", "self.x", "A().x"),
    "formats": special("__format__", "self, spec", "'{}'.format(self)", "f'{A()}'"),
    "properties": f"class A:\n    x = property(lambda self: self.x){HERE}\nA().x",
    "classes": f"class A: pass\nA.__new__ = A\nA(){HERE}",
    "wrappers": f"class A: pass\nA.__eq__ = object.__ne__\nA() == 1{HERE}",
    "call": f"f = type.__call__\nf(*[f] * 10_000){HERE}",
    "tensors": "import torch\n"
    + special("__getitem__", "self, i", "torch.zeros(2).add(torch.tensor(self))", "")
    + "    def __len__(self): return 1\nA()[0]",
    "launches": kernel("pass") + f"def grid(_): kernel[grid](out, 3){HERE}\ngrid(0)",
}
CYCLES = {name: f"import sys{ENDLESS}{script}\n" for name, script in CYCLES.items()}


def endless_helper(body):
    indented = "".join(f"    {line}{HERE}\n" for line in body.split("\n"))
    return kernel("again(n)", f"@triton.jit\ndef again(n):\n{indented}") + "\n"


# Within each limit by itself, but too deep together.
COMPOUNDS = {
    "helpers in loops": endless_helper(nested_blocks("for _ in range(n):", 45, "again(n)")),
    "helpers in whiles": endless_helper(nested_blocks("while n > 0:", 45, "again(n)")),
    "helpers in branches": endless_helper(nested_blocks("if n:", 45, "again(n)")),
    "helpers in choices": endless_helper(wrapped("n if n else ", "", 90, "again(n)")),
    "helpers in calls": endless_helper(wrapped("tl.abs(", ")", 90, "again(n)")),
    "helpers in lists": endless_helper(wrapped("[", " for _ in (1,)]", 90, "again(n)")),
    "helpers in sums": endless_helper("again(n)" + " + n" * 290),
}
# The parser and the compiler add their own depth to that of the evaluator.
CYCLES["parsing"] = f"""import builtins
class A:
    def __float__(self):
        builtins.eval("lambda: {wrapped("f(", ")", 95, "x" + " + x" * 195)}"){HERE}
        return "%f" % self{HERE}
import sys; sys.setrecursionlimit(10**6); float(A())
"""


def nested_data(levels):
    def script(n):
        return f"x = 0\nfor _ in range({n}): x = [x]\nassert len(repr(x)) == {2 * n + 1}{HERE}"

    return Limit("nested data", script, levels - 4, f"at most {levels} levels", past=levels)


if __name__ == "__main__":
    limits = [*SYNTAX, *KERNELS, nested_data(LEVELS["kernelpad-wasm"])]
    accepted = {limit.name: limit.accepted() for limit in limits}
    refused = {limit.name: limit.refused() for limit in limits}
    print(json.dumps({"accepted": accepted, "refused": refused | CYCLES | COMPOUNDS}))
