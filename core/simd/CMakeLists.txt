kernelpad_layer(simd HOT USES support LINKS deps::hwy)

# Each instruction set compiles every loop again, so only those that pay are kept.
set(instruction_sets HWY_SSE2 HWY_AVX2 HWY_AVX3 HWY_NEON_WITHOUT_AES HWY_WASM HWY_EMU128)
list(JOIN instruction_sets "|" instruction_sets)
target_compile_definitions(kp_simd PRIVATE "HWY_DISABLED_TARGETS=(~(${instruction_sets}))")
# The loops are vector code already, and looking for more only costs time.
target_compile_options(kp_simd PRIVATE -fno-vectorize -fno-slp-vectorize)
