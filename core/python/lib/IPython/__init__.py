"""Only `IPython.display`."""
