"""A host descriptor refuses what the hardware cannot describe."""
import torch
from triton.tools.tensor_descriptor import TensorDescriptor

x = torch.zeros(8, 8, device="cuda")
assert TensorDescriptor.from_tensor(x, [4, 8]).strides == (8, 1)
for kind, words, arguments in [
    (AssertionError, "rank", (x, [4])),
    (ValueError, "power of 2", (x, [4, 6])),
    (AssertionError, "contiguous", (x.T, [4, 4])),
    (AssertionError, "16-byte", (x[:, 1:], [4, 4])),
    (AssertionError, "16-byte", (x.view(32, 2), [4, 2])),
    (AssertionError, "nan", (x.int(), [4, 4], "nan")),
]:
    try:
        TensorDescriptor.from_tensor(*arguments)
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no error about {words}")
print("ok")
