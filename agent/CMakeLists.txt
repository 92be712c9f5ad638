# The GPU agent: the only user of MLIR and CUDA. Each folder is one library, lowest first.

find_path(cuda_INCLUDE_DIR cuda.h REQUIRED NO_DEFAULT_PATH
  PATHS "${KERNELPAD_AGENT_PREFIX}/targets/x86_64-linux/include"
        "${KERNELPAD_AGENT_PREFIX}/targets/sbsa-linux/include")
add_library(deps::cuda_headers INTERFACE IMPORTED GLOBAL)
target_include_directories(deps::cuda_headers INTERFACE "${cuda_INCLUDE_DIR}")

# What the tests that are added here and below need built.
add_custom_target(agent_tests)
# All that is generated, which clang-tidy needs.
add_custom_target(agent_headers)

include(Mlir)

# kernelpad_agent_layer(NAME [USES layer...] [LINKS target...])
# As kernelpad_layer, for a folder here that has no need of MLIR. It makes kp_agent_NAME.
function(kernelpad_agent_layer name)
  kernelpad_layer(agent_${name} ${ARGN})
  target_include_directories(kp_agent_${name} PUBLIC "${PROJECT_SOURCE_DIR}/agent")
endfunction()

foreach(folder dialect tiles lowering compiler opt driver runner server
               ../tests/lit ../tests/agent/compiler ../tests/emulator ../tests/agent/tiles)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    string(REPLACE "../" "" name ${folder})
    add_subdirectory(${folder} ${name})
  endif()
endforeach()
