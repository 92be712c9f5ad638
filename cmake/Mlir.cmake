# MLIR and LLVM from KERNELPAD_AGENT_PREFIX, and the agent's libraries that use them.

find_path(mlir_INCLUDE_DIR mlir/IR/Operation.h REQUIRED NO_DEFAULT_PATH
  PATHS "${KERNELPAD_AGENT_PREFIX}/include")
find_program(mlir_TABLEGEN mlir-tblgen REQUIRED NO_DEFAULT_PATH
  PATHS "${KERNELPAD_AGENT_PREFIX}/bin")

# MLIR's own CMake targets would bring in the shared libLLVM, which is four times the size of the
# whole agent. From the archives, the linker takes only what is used.
file(GLOB mlir_archives "${KERNELPAD_AGENT_PREFIX}/lib/libMLIR*.a"
                        "${KERNELPAD_AGENT_PREFIX}/lib/libLLVM*.a")
list(JOIN mlir_archives "," mlir_archives)
find_library(zlib_LIBRARY NAMES libz.a z REQUIRED NO_DEFAULT_PATH
  PATHS "${KERNELPAD_AGENT_PREFIX}/lib")
find_library(zstd_LIBRARY NAMES libzstd.a zstd REQUIRED NO_DEFAULT_PATH
  PATHS "${KERNELPAD_AGENT_PREFIX}/lib")
add_library(deps::mlir INTERFACE IMPORTED GLOBAL)
target_link_libraries(deps::mlir INTERFACE "$<LINK_GROUP:RESCAN,${mlir_archives}>"
  "${zlib_LIBRARY}" "${zstd_LIBRARY}" Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(deps::mlir INTERFACE LINKER:--gc-sections)

function(kernelpad_mlir_options target)
  target_include_directories(${target} SYSTEM PRIVATE "${mlir_INCLUDE_DIR}")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
    -Wno-unused-parameter -ffunction-sections -fdata-sections $<$<CONFIG:Release>:-O1>
    "SHELL:-Xclang -fno-pch-timestamp")
endfunction()

file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
add_library(precompiled_mlir OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
kernelpad_mlir_options(precompiled_mlir)
target_precompile_headers(precompiled_mlir PRIVATE "${PROJECT_SOURCE_DIR}/cmake/mlir_headers.h")

# kernelpad_uses_mlir(TARGET)
function(kernelpad_uses_mlir target)
  kernelpad_mlir_options(${target})
  target_precompile_headers(${target} REUSE_FROM precompiled_mlir)
  target_link_libraries(${target} PRIVATE deps::mlir)
endfunction()

# kernelpad_mlir_library(NAME [USES library...] [LINKS target...])
# Makes kp_agent_NAME of the current folder. USES names other folders of agent/.
function(kernelpad_mlir_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp")
  list(TRANSFORM arg_USES PREPEND kp_agent_)
  add_library(kp_agent_${name} STATIC ${sources})
  target_include_directories(kp_agent_${name} PUBLIC "${PROJECT_SOURCE_DIR}/agent")
  target_include_directories(kp_agent_${name} SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/generated")
  target_link_libraries(kp_agent_${name} PUBLIC ${arg_USES} kp_support PRIVATE ${arg_LINKS})
  kernelpad_uses_mlir(kp_agent_${name})
endfunction()

# kernelpad_tablegen(NAME FILE.td OUTPUT option...)
# Runs mlir-tblgen for the library NAME. The result is included as "NAME/OUTPUT".
function(kernelpad_tablegen name input output)
  set(directory "${PROJECT_BINARY_DIR}/generated/${name}")
  file(MAKE_DIRECTORY "${directory}")
  add_custom_command(
    OUTPUT "${directory}/${output}"
    COMMAND "${mlir_TABLEGEN}" ${ARGN} -I "${mlir_INCLUDE_DIR}" -I "${PROJECT_SOURCE_DIR}/agent"
            "${CMAKE_CURRENT_SOURCE_DIR}/${input}" --write-if-changed -o "${directory}/${output}"
            -d "${directory}/${output}.d"
    DEPENDS "${input}"
    DEPFILE "${directory}/${output}.d"
    COMMENT "Generating ${name}/${output}")
  target_sources(kp_agent_${name} PRIVATE "${directory}/${output}")
  add_custom_target(${name}_${output} DEPENDS "${directory}/${output}")
  add_dependencies(agent_headers ${name}_${output})
endfunction()

# kernelpad_dialect(NAME DIALECT [ops] [types] [attrs] [enums])
# From DIALECT.td, generates DIALECT_dialect.{h,cpp}.inc, and DIALECT_ops.{h,cpp}.inc and so on.
function(kernelpad_dialect name dialect)
  set(generator_dialect dialect)
  set(generator_ops op)
  set(generator_types typedef)
  set(generator_attrs attrdef)
  set(generator_enums enum)
  foreach(part dialect ${ARGN})
    set(options -dialect=${dialect} -typedefs-dialect=${dialect} -attrdefs-dialect=${dialect})
    kernelpad_tablegen(${name} ${dialect}.td ${dialect}_${part}.h.inc
                       -gen-${generator_${part}}-decls ${options})
    kernelpad_tablegen(${name} ${dialect}.td ${dialect}_${part}.cpp.inc
                       -gen-${generator_${part}}-defs ${options})
  endforeach()
endfunction()
