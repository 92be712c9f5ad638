# How Kernelpad's own code is compiled.

if(EMSCRIPTEN)
  # Objects built for threads also link into the module that has none, so they are built once.
  add_compile_options(-pthread -msimd128 -fwasm-exceptions -Wno-version-check)
  # What is not HOT is a download first.
  set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG")
else()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
endif()
set(kernelpad_hot_options -O2)
set(kernelpad_cold_options "")
include(Sanitizers)

# kernelpad_precompile(TARGET GROUP HEADER...)
# A release build precompiles the headers once for each group of targets with the same options.
function(kernelpad_precompile target group)
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
  endif()
  set(owner precompiled_${group})
  if(NOT TARGET ${owner})
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
    add_library(${owner} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
    get_target_property(options ${target} COMPILE_OPTIONS)
    # Without a timestamp, ccache can reuse what was compiled against it.
    target_compile_options(${owner} PRIVATE ${options} "SHELL:-Xclang -fno-pch-timestamp")
    target_precompile_headers(${owner} PRIVATE "${PROJECT_SOURCE_DIR}/cmake/standard_headers.h" ${ARGN})
  endif()
  target_precompile_headers(${target} REUSE_FROM ${owner})
endfunction()

# kernelpad_compile_options(TARGET [HOT [ALONE] | TEST])
# A target that already has options of its own is ALONE, and shares no precompiled headers.
function(kernelpad_compile_options target)
  # Contraction would make results depend on the instruction set.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                           -ffp-contract=off -fno-math-errno)
  if("HOT" IN_LIST ARGN)
    set(group hot)
    if("ALONE" IN_LIST ARGN)
      set(group ${target})
    endif()
    target_compile_options(${target} PRIVATE ${kernelpad_hot_options})
    kernelpad_precompile(${target} ${group})
  elseif("TEST" IN_LIST ARGN)
    # Optimising test bodies costs more build time than it saves in running them.
    target_compile_options(${target} PRIVATE -O0)
    kernelpad_precompile(${target} test <gtest/gtest.h>)
  else()
    target_compile_options(${target} PRIVATE ${kernelpad_cold_options})
    kernelpad_precompile(${target} cold)
  endif()
endfunction()
