kernelpad_layer(python USES support syntax source LINKS deps::boost)
kernelpad_embed(python python_library lib)

# The evaluator's inner loops are optimised for speed in every kind of build.
set_source_files_properties(
  evaluator/dispatch.cpp evaluator/evaluator.cpp evaluator/frame.cpp objects/attributes.cpp objects/dict.cpp
  objects/heap.cpp objects/object_memory.cpp objects/type.cpp
  PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
