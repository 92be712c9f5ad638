# imported
BLOCK = 64
