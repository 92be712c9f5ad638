"""What Inductor's kernels import."""
