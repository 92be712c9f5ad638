add_executable(kernelpad-opt main.cpp)
set_target_properties(kernelpad-opt PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_link_libraries(kernelpad-opt PRIVATE kp_agent_lowering kp_agent_tiles)
kernelpad_uses_mlir(kernelpad-opt)
