import cmath
import copy
import math
import numbers

z = 3 + 4j
assert (z.real, z.imag, abs(z), z.conjugate()) == (3.0, 4.0, 5.0, 3 - 4j)
assert z * z == -7 + 24j == z**2 and z / (1 + 2j) == 2.2 - 0.4j and 1 - z == -2 - 4j
assert 2j**-1 == -0.5j and abs(math.e ** (1j * math.pi) + 1) < 1e-15
assert isinstance(z, complex) and isinstance(z, numbers.Complex) and not isinstance(z, float)
assert [repr(v) for v in (z, 1j, -1j, complex(), 1.5 - 2e30j)] == [
    "(3+4j)", "1j", "(-0-1j)", "0j", "(1.5-2e+30j)"]
assert f"{z} {z:.2f}" == "(3+4j) 3.00+4.00j"
assert complex("1e-2-j") == 0.01 - 1j and complex("2j") == 2j and complex(1j, 1j) == -1 + 1j
assert complex(2) == 2 and {2: "two"}[complex(2)] == "two" and not complex() and z != 3
assert sum([1j, 2, 0.5]) == 2.5 + 1j and copy.deepcopy([z]) == [z]
assert cmath.sqrt(-4) == 2j and cmath.sqrt(z) == 2 + 1j and cmath.polar(1j) == (1, math.pi / 2)
assert abs(cmath.exp(cmath.log(z)) - z) < 1e-14

for faulty, kind in [(lambda: z / 0, ZeroDivisionError), (lambda: z < 1, TypeError),
                     (lambda: float(z), TypeError), (lambda: z + "1", TypeError),
                     (lambda: complex("j1"), ValueError)]:
    try:
        faulty()
    except kind:
        continue
    raise AssertionError(kind)
print("ok")
