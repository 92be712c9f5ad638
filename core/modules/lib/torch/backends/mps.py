"""The older place to probe for Apple's GPUs."""

from torch.mps import is_available

is_built = is_available
