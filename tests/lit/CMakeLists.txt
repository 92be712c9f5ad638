add_test(NAME agent.lit
  COMMAND "${KERNELPAD_AGENT_PREFIX}/bin/lit" --succinct --verbose --no-progress-bar
          --param "tools=$<TARGET_FILE_DIR:kernelpad-opt>" --param "prefix=${KERNELPAD_AGENT_PREFIX}"
          --param "output=${CMAKE_CURRENT_BINARY_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(agent_tests kernelpad-opt)
