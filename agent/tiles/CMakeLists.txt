kernelpad_mlir_library(tiles USES dialect)
kernelpad_dialect(tiles tile ops attrs)
kernelpad_tablegen(tiles passes.td passes.h.inc -gen-pass-decls -name Tile)
