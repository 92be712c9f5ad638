"""The old typed constructors of tensors on the GPU."""

import torch._legacy

for _name, _kind in vars(torch._legacy).items():
    if isinstance(_kind, torch._legacy.TensorType):
        globals()[_name] = torch._legacy.tensor_type(_kind.dtype, "cuda")
