"""For AMD GPUs. Its `libdevice` is the same as that of `cuda`."""
