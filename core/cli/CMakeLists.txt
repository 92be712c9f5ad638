kernelpad_layer(cli USES session link source LINKS deps::cli11 deps::json)
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS KERNELPAD_VERSION="${PROJECT_VERSION}")
