# Third-party libraries, as the targets deps::hwy, deps::fmt, deps::boost and deps::json.

find_package(Threads REQUIRED)
find_package(hwy REQUIRED CONFIG)
add_library(deps::hwy ALIAS hwy::hwy)

# The rest are used as headers only, so that the same code serves the wasm build.
function(kernelpad_header_dependency name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  add_library(deps::${name} INTERFACE IMPORTED)
  target_include_directories(deps::${name} INTERFACE "${${name}_INCLUDE_DIR}")
endfunction()

kernelpad_header_dependency(fmt fmt/base.h)
kernelpad_header_dependency(boost boost/multiprecision/cpp_int.hpp)
kernelpad_header_dependency(json nlohmann/json.hpp)
