if(EMSCRIPTEN)
  return()
endif()

kernelpad_layer(native USES cli websocket LINKS Threads::Threads)

add_executable(kernelpad main.cpp)
target_link_libraries(kernelpad PRIVATE kp_native)
target_compile_options(kernelpad PRIVATE -Wall -Wextra)
set_target_properties(kernelpad PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
install(TARGETS kernelpad COMPONENT command)
