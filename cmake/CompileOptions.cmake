# How Kernelpad's own code is compiled.

if(EMSCRIPTEN)
  # Objects built for threads also link into the module that has none, so they are built once.
  add_compile_options(-pthread -msimd128 -fwasm-exceptions -Wno-version-check)
  # What is not HOT is a download first.
  set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG")
else()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
endif()

# kernelpad_compile_options(TARGET [HOT])
function(kernelpad_compile_options target)
  # Contraction would make results depend on the instruction set.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                           -ffp-contract=off -fno-math-errno)
  if("HOT" IN_LIST ARGN)
    target_compile_options(${target} PRIVATE -O2)
  endif()
endfunction()
