"""Register layouts: which thread of a program holds each element of a tile."""

from __future__ import annotations

from triton.language.core import _unwrap_if_constexpr

from ._linear import LinearMap, along, log2

WARP_SIZE = 32


def _plain(value: object) -> object:
    """Without `constexpr` wrappers, and with lists for the tuples that kernels make."""
    value = _unwrap_if_constexpr(value)
    return [_plain(item) for item in value] if isinstance(value, (list, tuple)) else value


def _product(sizes: list[int]) -> int:
    return 1 << sum(log2(size) for size in sizes)


class DistributedLayout:
    """Layouts are values: equal if their kinds and fields are."""

    def __init__(self, **fields: object) -> None:
        self.__dict__.update({name: _plain(value) for name, value in fields.items()})

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a layout cannot be changed, so `{name}` cannot be set")

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.__dict__.items())
        return f"{type(self).__name__}({fields})"

    def __eq__(self, other: object) -> bool:
        other = _unwrap_if_constexpr(other)
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(repr(self))

    def _require(self, holds: bool, rule: str) -> None:
        if not holds:
            raise ValueError(f"{self} is no valid layout: {rule}")

    def _require_sizes(self, *names: str) -> None:
        for name in names:
            sizes = getattr(self, name)
            self._require(
                all(isinstance(size, int) and size > 0 and size.bit_count() == 1 for size in sizes),
                f"each entry of {name} must be a power of two",
            )

    def _require_threads(self, lanes: int, warps: int, num_warps: int) -> None:
        self._require(lanes == WARP_SIZE, f"it has {lanes} threads per warp, not {WARP_SIZE}")
        self._require(
            warps == num_warps, f"it has {warps} warps, but the launch has num_warps={num_warps}"
        )

    def _require_parent(self, num_warps: int) -> None:
        parent = self.parent
        self._require(
            isinstance(parent, DistributedLayout) and not isinstance(parent, AutoLayout),
            "its parent must be a concrete layout",
        )
        parent.check(num_warps)

    def check(self, num_warps: int) -> None:
        """Raises unless a launch with that many warps can use it."""

    def linear_map(self, shape: list[int]) -> LinearMap | None:
        """None where it is not known."""
        return None


class AutoLayout(DistributedLayout):
    """Takes the layout of whatever it meets."""

    def __init__(self) -> None:
        pass


class CoalescedLayout(AutoLayout):
    """Left to the compiler, which picks the best for loads and stores."""


class BlockedLayout(DistributedLayout):
    def __init__(
        self,
        size_per_thread: list[int],
        threads_per_warp: list[int],
        warps_per_cta: list[int],
        order: list[int],
        cga_layout: list[list[int]] = (),
    ) -> None:
        super().__init__(
            size_per_thread=size_per_thread,
            threads_per_warp=threads_per_warp,
            warps_per_cta=warps_per_cta,
            order=order,
            cga_layout=cga_layout,
        )
        self._require(
            all(isinstance(sizes, list) for sizes in self.__dict__.values())
            and all(len(sizes) == self.rank for sizes in self._levels()),
            "each of its lists needs one entry for each axis",
        )

    @property
    def rank(self) -> int:
        return len(self.order)

    def _levels(self) -> tuple:
        return self.size_per_thread, self.threads_per_warp, self.warps_per_cta

    def check(self, num_warps: int) -> None:
        self._require_sizes("size_per_thread", "threads_per_warp", "warps_per_cta")
        self._require(
            sorted(self.order) == list(range(self.rank)), "order must name each axis once"
        )
        lanes, warps = _product(self.threads_per_warp), _product(self.warps_per_cta)
        self._require_threads(lanes, warps, num_warps)

    def linear_map(self, shape: list[int]) -> LinearMap | None:
        if self.cga_layout:
            return None
        covered = [1] * self.rank
        levels = []
        for sizes in self._levels():
            bases = []
            for axis in self.order:
                for _ in range(log2(sizes[axis])):
                    bases.append(along(axis, covered[axis], self.rank))
                    covered[axis] *= 2
            levels.append(bases)
        return LinearMap(*levels, covered).fitted(shape, self.order)

    def permuted(self, order: list[int]) -> BlockedLayout:
        def arranged(sizes: list[int]) -> list[int]:
            return [sizes[axis] for axis in order]

        return BlockedLayout(
            *map(arranged, self._levels()),
            [order.index(axis) for axis in self.order],
            [arranged(basis) for basis in self.cga_layout],
        )


class SliceLayout(DistributedLayout):
    """The layout that is left when axis `dim` of `parent` is reduced away."""

    def __init__(self, dim: int, parent: DistributedLayout) -> None:
        super().__init__(dim=dim, parent=parent)

    @property
    def rank(self) -> int:
        return self.parent.rank - 1

    def check(self, num_warps: int) -> None:
        self._require_parent(num_warps)
        self._require(self.rank > 0, "its parent needs at least two axes")
        self._require(0 <= self.dim <= self.rank, f"dim must be from 0 to {self.rank}")

    def linear_map(self, shape: list[int]) -> LinearMap | None:
        whole = self.parent.linear_map([*shape[: self.dim], 1, *shape[self.dim :]])
        return whole and whole.without_axis(self.dim)


class DistributedLinearLayout(DistributedLayout):
    def __init__(
        self,
        reg_bases: list[list[int]],
        lane_bases: list[list[int]],
        warp_bases: list[list[int]],
        block_bases: list[list[int]],
        shape: list[int],
    ) -> None:
        super().__init__(
            reg_bases=reg_bases,
            lane_bases=lane_bases,
            warp_bases=warp_bases,
            block_bases=block_bases,
            shape=shape,
        )
        bases = self.reg_bases + self.lane_bases + self.warp_bases + self.block_bases
        self._require(
            all(len(basis) == self.rank for basis in bases),
            "each basis needs one entry for each axis",
        )

    @classmethod
    def of(cls, linear: LinearMap) -> DistributedLinearLayout:
        return cls(linear.registers, linear.lanes, linear.warps, [], linear.shape)

    @property
    def rank(self) -> int:
        return len(self.shape)

    def check(self, num_warps: int) -> None:
        self._require_sizes("shape")
        self._require_threads(1 << len(self.lane_bases), 1 << len(self.warp_bases), num_warps)
        linear = self.linear_map(self.shape)
        self._require(not linear or linear.covers_its_shape(), "some elements have no thread")

    def linear_map(self, shape: list[int]) -> LinearMap | None:
        if self.block_bases:
            return None
        own = LinearMap(self.reg_bases, self.lane_bases, self.warp_bases, self.shape)
        return own.fitted(shape, reversed(range(self.rank)))


class NVMMADistributedLayout(DistributedLayout):
    """The accumulator of a tensor-core product."""

    def __init__(
        self,
        version: list[int],
        warps_per_cta: list[int],
        instr_shape: list[int],
        cga_layout: list[list[int]] = (),
    ) -> None:
        super().__init__(
            version=version,
            warps_per_cta=warps_per_cta,
            instr_shape=instr_shape,
            cga_layout=cga_layout,
        )

    @property
    def rank(self) -> int:
        return len(self.warps_per_cta)

    def check(self, num_warps: int) -> None:
        self._require_sizes("warps_per_cta")
        self._require_threads(WARP_SIZE, _product(self.warps_per_cta), num_warps)


class DotOperandLayout(DistributedLayout):
    """The left (0) or right (1) operand of a product whose result has the layout `parent`."""

    def __init__(self, operand_index: int, parent: DistributedLayout, k_width: int) -> None:
        super().__init__(operand_index=operand_index, parent=parent, k_width=k_width)

    @property
    def rank(self) -> int:
        return self.parent.rank

    def check(self, num_warps: int) -> None:
        self._require_parent(num_warps)
        self._require(self.operand_index in (0, 1), "operand_index must be 0 or 1")
