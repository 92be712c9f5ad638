"""Scripts import it for a path that needs several GPUs. Any use of it is an error."""
