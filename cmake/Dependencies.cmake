# Third-party libraries, as targets such as deps::hwy and deps::fmt.

# Libraries are used as headers only, so that the same code serves the wasm build.
function(kernelpad_header_dependency name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  set(directory "${${name}_INCLUDE_DIR}")
  if(EMSCRIPTEN)
    # The native headers beside it would hide Emscripten's own, so only its folder is exposed.
    string(REGEX MATCH "^[^/]+" folder "${header}")
    set(directory "${PROJECT_BINARY_DIR}/include")
    file(MAKE_DIRECTORY "${directory}")
    file(CREATE_LINK "${${name}_INCLUDE_DIR}/${folder}" "${directory}/${folder}" SYMBOLIC)
  endif()
  add_library(deps::${name} INTERFACE IMPORTED)
  target_include_directories(deps::${name} INTERFACE "${directory}")
endfunction()

kernelpad_header_dependency(fmt fmt/base.h)
kernelpad_header_dependency(boost boost/multiprecision/cpp_int.hpp)
kernelpad_header_dependency(json nlohmann/json.hpp)
kernelpad_header_dependency(cli11 CLI/CLI.hpp)
kernelpad_header_dependency(beast boost/beast.hpp)

# The programs name no folder of the machine that built them. Beast's errors would, and so would
# the standard library's assertions where CLI11 is compiled without optimisation.
target_compile_definitions(deps::beast INTERFACE BOOST_DISABLE_CURRENT_LOCATION)
cmake_path(GET cli11_INCLUDE_DIR PARENT_PATH toolchain)
target_compile_options(deps::cli11 INTERFACE "-fmacro-prefix-map=${toolchain}=")

if(EMSCRIPTEN)
  kernelpad_header_dependency(hwy hwy/highway.h)
  target_compile_definitions(deps::hwy INTERFACE HWY_COMPILE_ONLY_STATIC HWY_HEADER_ONLY)
  # Whether there are threads is settled for each module as it is linked.
  add_library(Threads::Threads INTERFACE IMPORTED)
else()
  find_package(Threads REQUIRED)
  # Its library picks the instruction set at run time.
  find_package(hwy REQUIRED CONFIG)
  add_library(deps::hwy ALIAS hwy::hwy)
endif()
