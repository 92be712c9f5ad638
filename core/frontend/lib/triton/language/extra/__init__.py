"""What only some GPUs have: `libdevice`, `cuda` and `hip`."""
