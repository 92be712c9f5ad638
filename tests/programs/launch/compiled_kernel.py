"""The handle from a warm-up, and the driver's answers, as used to size a persistent grid."""
import torch
import triton
import triton.language as tl
from triton.runtime import driver


@triton.jit
def row_sums(src, dst, WIDTH: tl.constexpr, rows, num_stages: tl.constexpr):
    for row in tl.range(tl.program_id(0), rows, tl.num_programs(0), num_stages=num_stages):
        tl.store(dst + row, tl.sum(tl.load(src + row * WIDTH + tl.arange(0, WIDTH))))


device = driver.active.get_active_torch_device()
target = driver.active.get_current_target()
limits = driver.active.utils.get_device_properties(device.index)
assert (target.backend, target.arch, target.warp_size) == ("cuda", 90, 32)
assert limits["multiprocessor_count"] == 132 and limits["max_shared_mem"] == 232448

src = torch.arange(6 * 8.0, device=device).view(6, 8)
dst = torch.zeros(6, device=device)
kernel = row_sums.warmup(src, dst, 8, 6, num_stages=2, num_warps=8, grid=(1,))
kernel._init_handles()
assert not dst.any()
assert (kernel.name, kernel.metadata.num_warps, kernel.metadata.num_stages) == ("row_sums", 8, 2)
assert limits["max_num_regs"] // (kernel.n_regs * limits["warpSize"] * 8) >= 1
assert limits["max_shared_mem"] // kernel.metadata.shared >= 1
assert "tt.func public @row_sums(%src: !tt.ptr<f32> {tt.divisibility = 16" in kernel.asm["ttir"]

for arguments in [(src, dst, 8, 6, 2), (src, dst, 6)]:
    dst.zero_()
    kernel[(4, 1, 1)](*arguments)
    assert torch.equal(dst, src.sum(1))

try:
    kernel.asm["ptx"]
except NotImplementedError as error:
    assert "unsupported" in str(error)
    print("ok")
