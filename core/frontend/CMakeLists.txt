kernelpad_layer(frontend USES ir python simd)
kernelpad_embed(frontend frontend_library lib)
