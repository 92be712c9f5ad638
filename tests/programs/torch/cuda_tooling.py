"""What benchmark scripts wrap their kernels in."""

import pytest
import torch
import torch._dynamo.config
import torch.multiprocessing
from torch.profiler import ProfilerActivity, profile, record_function, schedule
from torch.utils import benchmark
from tqdm.auto import tqdm

torch._dynamo.config.cache_size_limit = torch._inductor.config.triton.unique_kernel_names = 1
x = torch.cuda.FloatTensor([1, 2])
assert x.is_cuda and isinstance(x, torch.cuda.FloatTensor)
assert torch.cuda.get_device_properties(torch.cuda.device_of(x)).major == 9
half = torch.full((2, 2), 256.0, device="cuda").half()
assert torch.addmm(half, half, half, out_dtype=torch.float32)[0, 0] == 2 * 256 * 256 + 256

with profile(activities=[ProfilerActivity.CUDA], schedule=schedule(wait=0, active=3)) as profiler:
    for _ in (bar := tqdm(range(3), desc="steps")):
        with record_function("add"):
            x += 1
        profiler.step()
events = profiler.key_averages()
assert (events[0].key, events[0].count, bar.n) == ("add", 3, 3)
assert events.table(sort_by="cuda_time_total", row_limit=10).splitlines()[-1].startswith("add")

timer = benchmark.Timer("x.add_(step)", "step = 1", globals={"x": x}, label="add", sub_label="2")
measurement = timer.blocked_autorange(min_run_time=0.001)
assert x[0] >= 4 + len(measurement.times) and measurement.median >= 0
assert "add: 2" in str(benchmark.Compare([measurement]))

with pytest.raises(NotImplementedError, match="CUDA graph"):
    torch.cuda.CUDAGraph()

torch.set_default_tensor_type("torch.cuda.DoubleTensor")
assert torch.ones(1).type() == "torch.cuda.DoubleTensor"
print("ok")
