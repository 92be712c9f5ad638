kernelpad_layer(vm HOT USES ir simd)
