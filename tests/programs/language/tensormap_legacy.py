"""The tensor-map calls of Triton 3.2: create1d, create2d, the acquire fence, descriptor load and store."""
# Triton's own interpreter is no reference here: these calls no longer exist in Triton 3.6.
import torch
import triton
import triton.language as tl

MAP_BYTES = tl.constexpr(128)


@triton.jit
def negate_1d(src, dst, maps, n, TILE: tl.constexpr):
    src_map = maps + tl.program_id(0) * 2 * MAP_BYTES
    dst_map = src_map + MAP_BYTES
    kind: tl.constexpr = src.dtype.element_ty
    tl.extra.cuda.experimental_device_tensormap_create1d(src_map, src, TILE, n, kind)
    tl.extra.cuda.experimental_device_tensormap_create1d(
        desc_ptr=dst_map, global_address=dst, load_size=TILE, global_size=n, element_ty=kind)
    tl.extra.cuda.experimental_tensormap_fenceproxy_acquire(src_map)
    tl.extra.cuda.experimental_tensormap_fenceproxy_acquire(dst_map)
    start = tl.program_id(0) * TILE
    tl._experimental_descriptor_store(dst_map, -tl._experimental_descriptor_load(src_map, [start], [TILE], kind), [start])


@triton.jit
def describe_2d(map_ptr, data, rows, cols, R: tl.constexpr, C: tl.constexpr):
    tl.extra.cuda.experimental_device_tensormap_create2d(
        desc_ptr=map_ptr, global_address=data, load_size=[R, C], global_size=[rows, cols],
        element_ty=data.dtype.element_ty)


@triton.jit
def add_one_2d(src_map, dst_map, R: tl.constexpr, C: tl.constexpr):
    tl.extra.cuda.experimental_tensormap_fenceproxy_acquire(src_map)
    tl.extra.cuda.experimental_tensormap_fenceproxy_acquire(dst_map)
    corner = [tl.program_id(0) * R, tl.program_id(1) * C]
    tile = tl._experimental_descriptor_load(src_map, corner, [R, C], tl.float16)
    tl._experimental_descriptor_store(dst_map, tile + 1, corner)


torch.manual_seed(0)
src = torch.randn(100, device="cuda")
dst = torch.full((128,), 9.0, device="cuda")
negate_1d[(2,)](src, dst, torch.empty(4 * 128, dtype=torch.uint8, device="cuda"), 100, TILE=64)
assert torch.equal(dst[:100], -src) and (dst[100:] == 9).all()

# A map is 128 bytes of ordinary device memory, so one launch can write it and a later one use it.
small = torch.randn(20, 40, dtype=torch.float16, device="cuda")
large = torch.zeros(24, 56, dtype=torch.float16, device="cuda")
maps = torch.empty((2, 128), dtype=torch.uint8, device="cuda")
describe_2d[(1,)](maps[0], small, 20, 40, R=16, C=32)
describe_2d[(1,)](maps[1], large, 24, 56, R=16, C=32)
add_one_2d[(2, 2)](maps[0], maps[1], R=16, C=32)
want = torch.ones_like(large)
want[:20, :40] += small
assert torch.equal(large, want)
print("ok")
