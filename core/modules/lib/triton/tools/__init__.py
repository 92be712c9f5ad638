"""Host-side helpers for kernels."""
