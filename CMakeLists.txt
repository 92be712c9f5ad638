cmake_minimum_required(VERSION 3.28)
# The one place that holds the version.
project(kernelpad VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Where installed commands find the libraries that came with them.
set(kernelpad_library_folder lib/kernelpad)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../${kernelpad_library_folder}")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(CompileOptions)
include(Dependencies)
include(Layers)

add_subdirectory(core)
add_subdirectory(wasm)

if(NOT EMSCRIPTEN)
  enable_testing()
  add_subdirectory(tests/unit)
  add_subdirectory(tests/bench)
  add_subdirectory(tests/fuzz)
endif()

set(KERNELPAD_AGENT_PREFIX "" CACHE PATH "Where MLIR and CUDA's headers are; if empty, no agent is built")
if(KERNELPAD_AGENT_PREFIX)
  # Only its own targets, such as agent/install, build it.
  add_subdirectory(agent EXCLUDE_FROM_ALL)
endif()

if(NOT EMSCRIPTEN)
  include(Install)
endif()
