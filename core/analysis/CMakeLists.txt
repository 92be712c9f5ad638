kernelpad_layer(analysis USES inspect modules syntax)
kernelpad_embed(analysis analysis_library lib)
