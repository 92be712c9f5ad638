# Each folder of core/ is one library, which links only to the layers that it names.

# kernelpad_layer(NAME [HOT] [USES layer...] [LINKS target...])
# HOT layers hold the inner loops, and are optimised for speed in every kind of build.
function(kernelpad_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "USES;LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM arg_USES PREPEND kp_)
  add_library(kp_${name} STATIC ${sources})
  target_include_directories(kp_${name} PUBLIC "${PROJECT_SOURCE_DIR}/core")
  target_link_libraries(kp_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS})
  if(arg_HOT)
    kernelpad_compile_options(kp_${name} HOT)
  else()
    kernelpad_compile_options(kp_${name})
  endif()
endfunction()

# kernelpad_embed(LAYER FUNCTION DIRECTORY)
# Defines `std::span<const EmbeddedFile> kp::FUNCTION()`, which lists the .py files in DIRECTORY.
function(kernelpad_embed layer function directory)
  set(root "${CMAKE_CURRENT_SOURCE_DIR}/${directory}")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  set(script "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${root}/*.py")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${root}" "-DFUNCTION=${function}" "-DOUTPUT=${output}"
            -P "${script}"
    DEPENDS ${files} "${script}"
    COMMENT "Embedding ${directory} in ${layer}")
  target_sources(kp_${layer} PRIVATE "${output}")
endfunction()
