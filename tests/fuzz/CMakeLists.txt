# Each target is the program fuzz_NAME, which only `./dev fuzz` and `./dev test fuzz` build.

add_library(fuzz_support OBJECT EXCLUDE_FROM_ALL property.cpp sanitizer_options.cpp)
target_include_directories(fuzz_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(fuzz_support PUBLIC kp_support)
kernelpad_compile_options(fuzz_support)

# kernelpad_fuzzer(NAME LAYER [SOURCE...])
function(kernelpad_fuzzer name layer)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL targets/${name}.cpp ${ARGN})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support kp_${layer})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  kernelpad_compile_options(fuzz_${name})
endfunction()

kernelpad_fuzzer(protocol protocol)
kernelpad_fuzzer(link link)
kernelpad_fuzzer(ptx ir)
kernelpad_fuzzer(python source tree_walk.cpp)
kernelpad_fuzzer(evaluator session tree_walk.cpp script_mutator.cpp run_budget.cpp memory_cap.cpp)
target_link_libraries(fuzz_evaluator PRIVATE deps::json)

add_executable(protocol_seeds EXCLUDE_FROM_ALL protocol_seeds.cpp)
target_link_libraries(protocol_seeds PRIVATE kp_protocol)
kernelpad_compile_options(protocol_seeds)
add_dependencies(fuzz_protocol protocol_seeds)
