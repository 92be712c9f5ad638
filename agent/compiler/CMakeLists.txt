kernelpad_mlir_library(compiler USES lowering tiles)
