kernelpad_layer(modules USES support tensor python)
kernelpad_embed(modules modules_library lib)
