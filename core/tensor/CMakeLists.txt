kernelpad_layer(tensor HOT USES support simd)
