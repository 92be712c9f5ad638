find_package(GTest REQUIRED)
find_program(ptxas_PROGRAM ptxas REQUIRED NO_DEFAULT_PATH PATHS "${KERNELPAD_AGENT_PREFIX}/bin")
set(agent_python "${KERNELPAD_AGENT_PREFIX}/bin/python")

file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
add_executable(compiler_test EXCLUDE_FROM_ALL ${sources})
target_link_libraries(compiler_test PRIVATE kp_agent_compiler kp_simd GTest::gtest_main)
target_compile_definitions(compiler_test PRIVATE KERNELPAD_PTXAS="${ptxas_PROGRAM}")
kernelpad_compile_options(compiler_test TEST)
add_test(NAME agent.compiler COMMAND compiler_test --gtest_brief=1)

set(programs "${PROJECT_SOURCE_DIR}/tests/programs")
add_test(NAME agent.ptxas
  COMMAND "${agent_python}" "${CMAKE_CURRENT_SOURCE_DIR}/assemble.py"
          --kernelpad $<TARGET_FILE:kernelpad> --agent $<TARGET_FILE:kernelpad-agent>
          --ptxas "${ptxas_PROGRAM}" --ptxas-level 0
          "${programs}/core" "${programs}/language" "${programs}/launch")

add_dependencies(agent_tests compiler_test kernelpad kernelpad-agent)
