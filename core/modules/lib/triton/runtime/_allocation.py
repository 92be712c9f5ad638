"""Scratch memory, which only a GPU needs for descriptors made in kernels."""


def set_allocator(allocator: object) -> None:
    if not callable(allocator):
        raise TypeError("set_allocator() needs a function of (size, alignment, stream)")
