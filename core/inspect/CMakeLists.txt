kernelpad_layer(inspect USES modules)

# These loops pass over every element of a tensor.
set_source_files_properties(subject.cpp summaries.cpp
  PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
