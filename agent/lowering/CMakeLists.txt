kernelpad_mlir_library(lowering USES dialect LINKS kp_ir)
kernelpad_tablegen(lowering passes.td passes.h.inc -gen-pass-decls -name Lowering)

find_file(libdevice_BITCODE libdevice.10.bc REQUIRED NO_DEFAULT_PATH
  PATHS "${KERNELPAD_AGENT_PREFIX}/nvvm/libdevice")
set_source_files_properties(libdevice.cpp PROPERTIES
  COMPILE_OPTIONS "--embed-dir=${KERNELPAD_AGENT_PREFIX}/nvvm/libdevice;-Wno-c23-extensions"
  OBJECT_DEPENDS "${libdevice_BITCODE}")
