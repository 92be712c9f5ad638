"""`torch.cuda` answers from the device's profile, and counts its tensors' memory."""

import torch
import torch.distributed as dist
import torch.nn.functional as F
import triton

properties = torch.cuda.get_device_properties("cuda")
target = triton.runtime.driver.active.get_current_target()
assert torch.cuda.get_device_capability() == divmod(target.arch, 10)
assert properties.name == torch.cuda.get_device_name(0) and properties.multi_processor_count > 0
for device in (1, "cpu"):
    try:
        torch.cuda.synchronize(device)
    except (RuntimeError, ValueError):
        continue
    raise AssertionError(f"{device} is no GPU")

with torch.cuda.device(0):
    kept = torch.empty(1000, device="cuda")
on_cpu = torch.empty(1 << 20)
torch.empty(1 << 20, dtype=torch.int8, device="cuda")
assert torch.cuda.memory_allocated() == 4096
assert torch.cuda.max_memory_allocated() == 4096 + (1 << 20)
torch.cuda.reset_peak_memory_stats()
assert torch.cuda.max_memory_allocated() == 4096

side = torch.cuda.Stream()
with torch.cuda.stream(side):
    assert torch.cuda.current_stream() == side
    assert torch._C._cuda_getCurrentRawStream(0) == side.cuda_stream != 0
assert torch.cuda.current_stream() == torch.cuda.default_stream()
start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
start.record()
end.record()
assert start.elapsed_time(end) >= 0

torch.manual_seed(7)
generator = torch.cuda.default_generators[0]
state = generator.get_state()
state.view(torch.int64)[1] += 8
generator.set_state(state)
assert generator.get_state().view(torch.int64).tolist() == [7, 8]
torch.manual_seed(7)
assert generator.get_offset() == 0


class Observed(torch.autograd.Function):
    @staticmethod
    @torch.amp.custom_fwd(device_type="cuda", cast_inputs=torch.float32)
    def forward(ctx, x):
        assert x.dtype == torch.float32 and not torch.is_autocast_enabled()
        return x * 2

    @staticmethod
    @torch.amp.custom_bwd(device_type="cuda")
    def backward(ctx, grad):
        return grad * 2


layer = torch.nn.Linear(2, 2).cuda()
with torch.autocast("cuda"):
    y = layer(torch.ones(2, device="cuda"))
    assert y.dtype == F.silu(y).dtype == torch.float16
    assert y.softmax(0).dtype == F.layer_norm(y, (2,)).dtype == (y**2).dtype == torch.float32
    assert (torch.ones(2) @ torch.ones(2)).dtype == torch.float32
    loss = Observed.apply(y).sum()
loss.backward()
assert layer.bias.grad.tolist() == [2, 2]

assert not dist.is_initialized()
dist.init_process_group("nccl", world_size=1, rank=0)
gathered = torch.zeros(2)
dist.all_gather_into_tensor(gathered, torch.ones(2), async_op=True).wait()
assert (dist.get_rank(), dist.get_world_size(), gathered.tolist()) == (0, 1, [1, 1])
accelerator = torch.accelerator.current_accelerator()
assert torch.ones(1, device=accelerator).is_cuda and torch.accelerator.device_count() == 1
assert torch.accelerator.current_stream() is torch.cuda.current_stream()
with torch.backends.cuda.sdp_kernel(enable_flash=False):
    torch.accelerator.synchronize(torch.accelerator.current_device_index())
print("ok")
