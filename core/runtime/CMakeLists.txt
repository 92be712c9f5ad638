kernelpad_layer(runtime USES frontend vm tensor simd)
