kernelpad_layer(runtime USES frontend checks vm tensor simd)
