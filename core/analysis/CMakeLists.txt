kernelpad_layer(analysis USES inspect modules source syntax)
kernelpad_embed(analysis analysis_library lib)
