kernelpad_layer(remote USES runtime protocol LINKS deps::boost)
