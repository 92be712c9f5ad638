kernelpad_layer(ir USES support)
