# Installs the JavaScript API and its wasm modules as js/, and the command bin/kernelpad-wasm.

add_library(kp_entry OBJECT EXCLUDE_FROM_ALL entry.cpp agent.cpp command.cpp)
target_link_libraries(kp_entry PUBLIC kp_cli kp_session PRIVATE deps::json)
kernelpad_compile_options(kp_entry)

# The native build knows of the entry only so that clang-tidy and editors do.
if(NOT EMSCRIPTEN)
  return()
endif()

set(package "${CMAKE_CURRENT_BINARY_DIR}/js")

# kernelpad_module(NAME [THREADS] [OBJECTS source...])
# Links the one set of objects into engine/NAME.wasm, which engine/variants.ts chooses among.
function(kernelpad_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "THREADS" "" "OBJECTS")
  add_executable(${name} ${arg_OBJECTS})
  target_link_libraries(${name} PRIVATE kp_entry)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${package}/engine"
    LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/imports.js")
  target_link_options(${name} PRIVATE
    -O2 -fwasm-exceptions -Wno-version-check --no-entry
    "--js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js"
    -sSTRICT -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node
    -sEXPORTED_FUNCTIONS=_kp_open_inbox,_kp_interrupt_flag,_kp_run,_kp_ask,_kp_run_command_line,_kp_cancellation,_kp_phase
    -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory,mainScriptUrlOrBlob
    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    # engine/engine.ts makes the memory, with the same two sizes.
    -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=4GB
    -sSTACK_SIZE=16MB)
  if(arg_THREADS)
    target_link_options(${name} PRIVATE
      -pthread -Wno-pthreads-mem-growth -sDEFAULT_PTHREAD_STACK_SIZE=2MB
      -sPTHREAD_POOL_SIZE=Module.readyThreads)
  endif()
endfunction()

# Objects win over a library's members, so these take the place of the ones in kp_simd.
set(simd "${PROJECT_SOURCE_DIR}/core/simd")
add_library(kp_relaxed_loops OBJECT "${simd}/gemm_kernels.cpp" "${simd}/vector/unary.cpp")
target_link_libraries(kp_relaxed_loops PRIVATE kp_simd deps::hwy)
kernelpad_compile_options(kp_relaxed_loops HOT)
target_compile_options(kp_relaxed_loops PRIVATE -mrelaxed-simd)
set_target_properties(kp_relaxed_loops PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

kernelpad_module(relaxed THREADS OBJECTS $<TARGET_OBJECTS:kp_relaxed_loops>)
kernelpad_module(threaded THREADS)
kernelpad_module(baseline)

find_program(NODE node REQUIRED)
find_program(TSC tsc HINTS "${PROJECT_SOURCE_DIR}/node_modules/.bin" REQUIRED)
file(GLOB_RECURSE typescript CONFIGURE_DEPENDS *.ts)
add_custom_command(
  OUTPUT "${package}/api/index.js"
  COMMAND "${TSC}" --project "${CMAKE_CURRENT_SOURCE_DIR}" --outDir "${package}"
  DEPENDS ${typescript} tsconfig.json ../tsconfig.json
  COMMENT "Compiling the JavaScript API")
add_custom_target(javascript ALL DEPENDS "${package}/api/index.js")

configure_file(node/kernelpad-wasm.in kernelpad-wasm @ONLY)
install(PROGRAMS "${CMAKE_CURRENT_BINARY_DIR}/kernelpad-wasm" TYPE BIN)
install(DIRECTORY "${package}" DESTINATION .)
