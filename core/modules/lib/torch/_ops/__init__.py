"""Tensor operations, by topic. core/modules/torch/operation.h says how they get their names."""
