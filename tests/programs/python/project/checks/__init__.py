# imported
SCALE = 2
