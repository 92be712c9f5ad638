kernelpad_agent_layer(server USES agent_runner LINKS deps::beast Threads::Threads)

add_executable(kernelpad-agent main.cpp)
target_link_libraries(kernelpad-agent PRIVATE kp_agent_server kp_agent_compiler deps::cli11)
target_compile_definitions(kernelpad-agent PRIVATE KERNELPAD_VERSION="${PROJECT_VERSION}")
# Nothing in it is hot, and CLI11 is slow to optimise.
target_compile_options(kernelpad-agent PRIVATE -Wall -Wextra -Wno-missing-field-initializers -O0)
set_target_properties(kernelpad-agent PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
install(TARGETS kernelpad-agent)
