# Builds for fuzzing and for finding races; see docs/fuzzing.md.

set(KERNELPAD_SANITIZER "" CACHE STRING "address (with UBSan and libFuzzer's counters), thread, or empty")

if(KERNELPAD_SANITIZER STREQUAL "address")
  set(sanitize -fsanitize=address,undefined)
  # ASan reports what `null` and `object-size` would. Tracing comparisons, which libFuzzer's own
  # flag adds, halves the speed, and the dictionaries have the words that it would find.
  add_compile_options(${sanitize} -fno-sanitize=null,object-size
    -fsanitize-address-use-after-return=never -fsanitize-coverage=inline-8bit-counters,pc-table)
  # These two are for the HOT layers, which do the arithmetic on tensors' memory.
  set(kernelpad_cold_options -fno-sanitize=alignment,pointer-overflow)
elseif(KERNELPAD_SANITIZER STREQUAL "thread")
  set(sanitize -fsanitize=thread)
  add_compile_options(${sanitize})
elseif(KERNELPAD_SANITIZER)
  message(FATAL_ERROR "KERNELPAD_SANITIZER is address or thread, not '${KERNELPAD_SANITIZER}'")
else()
  return()
endif()

# Assertions stay, in the standard library too.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS")
set(kernelpad_hot_options "")
add_link_options(${sanitize})

# One instruction set is enough to check the loops' bounds, and takes a third of the time to build.
function(kernelpad_sanitize_simd)
  target_compile_definitions(kp_simd PRIVATE HWY_COMPILE_ONLY_STATIC)
  target_compile_options(kp_simd PRIVATE -fno-sanitize-coverage=inline-8bit-counters,pc-table)
endfunction()
cmake_language(DEFER CALL kernelpad_sanitize_simd)
