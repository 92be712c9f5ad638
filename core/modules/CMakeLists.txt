kernelpad_layer(modules USES support tensor python frontend runtime)
kernelpad_embed(modules modules_library lib)
