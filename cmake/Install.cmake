# What `cmake --install` adds to the native command, to make a folder that works wherever it is
# moved. ./dev installs only the component `command`, which uses the toolchain's libraries.

set(built_programs "$<TARGET_FILE:kernelpad>")
if(TARGET kernelpad-agent)
  install(TARGETS kernelpad-agent OPTIONAL)
  list(APPEND built_programs "$<TARGET_FILE:kernelpad-agent>")
endif()

install(CODE "set(built_programs [[${built_programs}]])
              set(library_folder [[${kernelpad_library_folder}]])
              set(strip [[${CMAKE_STRIP}]])")
install(SCRIPT "${CMAKE_CURRENT_LIST_DIR}/InstallLibraries.cmake")

# Vite builds the page, so it is installed only if `./dev build web` has run.
install(DIRECTORY "${PROJECT_SOURCE_DIR}/build/web" DESTINATION share/kernelpad OPTIONAL)
install(DIRECTORY examples DESTINATION share/kernelpad PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE DESTINATION share/doc/kernelpad)
