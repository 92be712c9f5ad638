import math

from _failures import fails

EDGES = [0, 1, 2, 3, 7, 2**31, 2**53 + 1, 2**62, 2**63 - 1, 2**63, 2**64, 10**30 + 7]
EDGES += [-n for n in EDGES[1:]]
for a in EDGES:
    assert int(str(a)) == a and ~a == -a - 1 and -(-a) == a
    for b in EDGES:
        assert a + b - b == a and (a & b) + (a | b) == a + b and (a | b) - (a & b) == a ^ b
        assert (a < b) == (a - b < 0) == (b > a)
        if b:
            q, r = a // b, a % b
            assert q * b + r == a and (0 <= r < b or b < r <= 0) and a * b // b == a
    for n in (0, 1, 62, 63, 64, 200):
        assert a << n == a * 2**n and a >> n == a // 2**n

assert 2**100 == 1267650600228229401496703205376 and (-3) ** 41 == -36472996377170786403
assert 2**-2 == 0.25 and 0**0 == 1 and (-1) ** (10**30 + 1) == -1
assert type(2**63) is int and type(2**64 - 2**64) is int and (2**64).__class__ is int
assert (True & True) is True and (True ^ True) is False and True + True == 2 and -True == -1

# Mixed arithmetic is exact, or rounds once.
assert 2**53 + 1 != float(2**53) and 2**53 + 1 > 2.0**53 and 10**400 > 1e308 and 10**400 < math.inf
assert float(2**64 + 2**11) == 2.0**64 and float(2**64 + 2**11 + 1) == 2.0**64 + 2**12
assert 10**400 / 10**399 == 10.0 and 1 / 10**400 == 0.0 and 3 / 2**1075 == 1e-323
assert (2**53 + 1) / 3 == 3002399751580331.0 and int(1e22) == 10**22 and int(-2.0**63) == -(2**63)
assert not 10**30 < math.nan and not 10**30 >= math.nan and math.nan != math.nan
assert -7.5 // 2 == -4.0 and -7.5 % 2 == 0.5 and 7.5 % -2 == -0.5 and str(6.0 % -3) == "-0.0"
assert 1 // 0.1 == 9.0 and 1 < 2 <= 2.0 < 3 and not 1 < 2 < 2

assert hash(-1) == -2 and hash(2**61) == 1 and hash(0.5) == 2**60 and hash(1e22) == hash(10**22)
assert hash((1, 2.0)) == -3550055125485641917
assert {1: "a", 1.0: "b", True: "c"} == {1: "c"}

fails(lambda: 1 / 0, ZeroDivisionError, "division by zero")
fails(lambda: 1 % 0, ZeroDivisionError, "integer modulo by zero")
fails(lambda: 1.0 // 0, ZeroDivisionError, "float floor division by zero")
fails(lambda: 0**-1, ZeroDivisionError)
fails(lambda: 1 << -1, ValueError, "negative shift count")
fails(lambda: 10**400 * 1.0, OverflowError, "int too large to convert to float")
fails(lambda: 2.0**10000, OverflowError)
fails(lambda: str(10**5000), ValueError, "Exceeds the limit (4300 digits)")
fails(lambda: 1 + "a", TypeError, "unsupported operand type(s) for +: 'int' and 'str'")
fails(lambda: "a" + 1, TypeError, 'can only concatenate str (not "int") to str')
fails(lambda: [1] * 1.0, TypeError, "can't multiply sequence by non-int of type 'float'")
fails(lambda: 1.0 & 1, TypeError)
fails(lambda: -None, TypeError, "bad operand type for unary -: 'NoneType'")
fails(lambda: None < 1, TypeError, "'<' not supported between instances of 'NoneType' and 'int'")
print("ok")
