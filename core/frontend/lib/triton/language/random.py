"""Counter-based random numbers: Philox (Salmon et al., "Parallel random numbers", 2011)."""

from __future__ import annotations

from . import core
from .core import _describe, _fail, builtin, tensor, to_tensor

_ROUNDS = 10

# By word width: the multipliers of counter words 0 and 2, and the steps of the two key words.
_CONSTANTS = {
    32: (0xD2511F53, 0xCD9E8D57, 0x9E3779B9, 0xBB67AE85),
    64: (0xD2E7470EE14C6C93, 0xCA5A826395121157, 0x9E3779B97F4A7C15, 0xBB67AE8584CAA73B),
}

# By word width: the largest float32 by which no word reaches 1.
_UNIT_SCALES = {32: 4.6566127342e-10, 64: 1.0842020432385337e-19}


def _integer(role: str, value: tensor | int) -> tensor:
    if not to_tensor(value).dtype.is_int():
        _fail(
            f"{role} must be an integer, but got {_describe(value)}",
            "convert it with `.to(tl.int32)`",
            value,
        )
    return to_tensor(value)


def _word_width(role: str, word: tensor) -> int:
    if word.dtype.primitive_bitwidth not in _CONSTANTS:
        _fail(
            f"{role} must have 32 or 64 bits, but got {_describe(word)}",
            "convert it with `.to(tl.uint32)`",
            word,
        )
    return word.dtype.primitive_bitwidth


def _wide_product(multiplier: int, word: tensor) -> tuple:
    return core.umulhi(multiplier, word), core.mul(multiplier, word, sanitize_overflow=False)


@builtin
def philox_impl(
    c0: tensor, c1: tensor, c2: tensor, c3: tensor, k0: tensor, k1: tensor, n_rounds: int = _ROUNDS
) -> tuple:
    multiplier0, multiplier2, step0, step1 = _CONSTANTS[_word_width("a Philox counter", c0)]
    for _ in range(n_rounds):
        high0, low0 = _wide_product(multiplier0, c0)
        high2, low2 = _wide_product(multiplier2, c2)
        c0, c1, c2, c3 = high2 ^ c1 ^ k0, low2, high0 ^ c3 ^ k1, low0
        k0 = core.add(k0, step0, sanitize_overflow=False)
        k1 = core.add(k1, step1, sanitize_overflow=False)
    return c0, c1, c2, c3


@builtin
def philox(
    seed: tensor, c0: tensor, c1: tensor, c2: tensor, c3: tensor, n_rounds: int = _ROUNDS
) -> tuple:
    seed = _integer("a random seed", seed).to(core.uint64)
    if _word_width("a Philox counter", to_tensor(c0)) == 32:
        word, key = core.uint32, (seed.to(core.uint32), (seed >> 32).to(core.uint32))
    else:
        word, key = core.uint64, (seed, core.zeros([1], core.uint64))
    counter = [core.cast(part, word, bitcast=True) for part in (c0, c1, c2, c3)]
    return philox_impl(*counter, *key, n_rounds)


@builtin
def randint4x(seed: tensor, offset: tensor, n_rounds: int = _ROUNDS) -> tuple:
    offset = to_tensor(offset)
    low = offset.to(core.uint32)
    zero = core.zeros_like(low)
    high = (offset >> 32).to(core.uint32) if offset.dtype.primitive_bitwidth > 32 else zero
    return philox(seed, low, high, zero, zero, n_rounds)


@builtin
def randint(seed: tensor, offset: tensor, n_rounds: int = _ROUNDS) -> tensor:
    return randint4x(seed, offset, n_rounds)[0]


@builtin
def uint_to_uniform_float(x: tensor) -> tensor:
    """Maps random bits to [0, 1)."""
    width = _word_width("a random word", _integer("a random word", x))
    signed = core.cast(x, core.get_int_dtype(width, True), bitcast=True)
    return core.where(signed < 0, ~signed, signed) * _UNIT_SCALES[width]


@builtin
def rand(seed: tensor, offset: tensor, n_rounds: int = _ROUNDS) -> tensor:
    return uint_to_uniform_float(randint(seed, offset, n_rounds))


@builtin
def rand4x(seed: tensor, offsets: tensor, n_rounds: int = _ROUNDS) -> tuple:
    return tuple(uint_to_uniform_float(word) for word in randint4x(seed, offsets, n_rounds))


@builtin
def pair_uniform_to_normal(u1: tensor, u2: tensor) -> tuple:
    """The Box-Muller transform."""
    radius = core.sqrt(-2.0 * core.log(core.maximum(1e-7, u1)))
    angle = 6.283185307179586 * u2
    return radius * core.cos(angle), radius * core.sin(angle)


@builtin
def randn(seed: tensor, offset: tensor, n_rounds: int = _ROUNDS) -> tensor:
    return pair_uniform_to_normal(*rand4x(seed, offset, n_rounds)[:2])[0]


@builtin
def randn4x(seed: tensor, offset: tensor, n_rounds: int = _ROUNDS) -> tuple:
    uniform = rand4x(seed, offset, n_rounds)
    return pair_uniform_to_normal(*uniform[:2]) + pair_uniform_to_normal(*uniform[2:])
