"""A layout as a linear map: each bit of a register, lane or warp number moves to another element.

A basis is the step, in the tile's coordinates, that one such bit makes. Steps combine by xor.
"""

from __future__ import annotations


def log2(size: int) -> int:
    return size.bit_length() - 1


def along(axis: int, step: int, rank: int) -> list[int]:
    return [step if other == axis else 0 for other in range(rank)]


class LinearMap:
    def __init__(self, registers: list, lanes: list, warps: list, shape: list[int]) -> None:
        self.registers = registers
        self.lanes = lanes
        self.warps = warps
        self.shape = list(shape)

    def moved(self, move: object, shape: list[int]) -> LinearMap:
        """With `move` applied to each basis."""
        levels = (self.registers, self.lanes, self.warps)
        return LinearMap(*([move(basis) for basis in bases] for bases in levels), shape)

    def fitted(self, shape: list[int], order: list[int]) -> LinearMap:
        """Threads past a short axis hold copies, and a long axis takes more registers."""
        result = self.moved(lambda basis: [at % size for at, size in zip(basis, shape)], shape)
        for axis in order:
            for bit in range(log2(self.shape[axis]), log2(shape[axis])):
                result.registers.append(along(axis, 1 << bit, len(shape)))
        return result

    def without_axis(self, axis: int) -> LinearMap:
        def drop(values: list[int]) -> list[int]:
            return values[:axis] + values[axis + 1 :]

        result = self.moved(drop, drop(self.shape))
        result.registers = [basis for basis in result.registers if any(basis)]
        return result

    def position(self, basis: list[int]) -> int:
        """In row-major order."""
        result = 0
        for at, size in zip(basis, self.shape):
            result = result * size + at
        return result

    def reshaped(self, shape: list[int]) -> LinearMap:
        def move(basis: list[int]) -> list[int]:
            rest = self.position(basis)
            coordinates = []
            for size in reversed(shape):
                rest, at = divmod(rest, size)
                coordinates.insert(0, at)
            return coordinates

        return self.moved(move, shape)

    def covers_its_shape(self) -> bool:
        independent = []
        for basis in self.registers + self.lanes + self.warps:
            rest = self.position(basis)
            for known in independent:
                rest = min(rest, rest ^ known)
            if rest:
                independent.append(rest)
        return len(independent) == sum(log2(size) for size in self.shape)

    def ownership(self) -> tuple:
        """Equal for two maps that give each thread the same elements, in whichever registers."""
        return sorted(basis for basis in self.registers if any(basis)), self.lanes, self.warps
