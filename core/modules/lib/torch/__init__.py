"""PyTorch, as far as the host code of Triton scripts needs it.

The tensor class, the dtypes and the hottest functions are native, and are in this namespace
already. So are the operations of `torch._ops`. Everything else loads on first use.
"""

import math as _math

from _interpreter import lazy_exports as _lazy_exports

__version__ = "2.14.0"

e, inf, nan, pi = _math.e, _math.inf, _math.nan, _math.pi
newaxis = None

_LAZY_NAMES = {
    "torch._C": "Generator default_generator",
    "torch._complex": "cdouble cfloat complex complex64 complex128 polar view_as_complex "
    "view_as_real",
    "torch._limits": "finfo iinfo",
    "torch._legacy": "BFloat16Tensor BoolTensor ByteTensor CharTensor DoubleTensor FloatTensor "
    "HalfTensor IntTensor LongTensor ShortTensor set_default_tensor_type",
    "torch._ops.comparison": "_assert _check",
    "torch._ops.products": "_grouped_mm _int_mm _scaled_mm",
    "torch._printing": "set_printoptions",
    "torch.amp": "GradScaler autocast get_autocast_dtype get_autocast_gpu_dtype "
    "is_autocast_enabled",
    "torch.autograd.grad_mode": "enable_grad inference_mode is_inference_mode_enabled no_grad "
    "set_grad_enabled",
    "torch.backends": "are_deterministic_algorithms_enabled get_float32_matmul_precision "
    "set_float32_matmul_precision use_deterministic_algorithms",
    "torch.compiler": "_disable_dynamo compile",
    "torch.cuda.memory": "OutOfMemoryError",
    "torch.nn.functional": "avg_pool1d celu conv1d conv2d conv3d "
    "conv_transpose1d conv_transpose2d conv_transpose3d cosine_similarity dropout group_norm "
    "layer_norm max_pool1d max_pool2d max_pool3d pairwise_distance prelu relu_ rms_norm selu",
    "torch.random": "get_rng_state initial_seed manual_seed seed set_rng_state",
    "torch.storage": "Storage TypedStorage UntypedStorage",
}
__getattr__ = _lazy_exports(globals(), _LAZY_NAMES)
