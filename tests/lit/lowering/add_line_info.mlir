// RUN: kernelpad-opt %s --convert-to-nvvm --add-line-info --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

tt.func @k() {
  // CHECK: nvvm.barrier0 loc(fused<#llvm.di_lexical_block_file<{{.*}}DebugDirectivesOnly{{.*}}file = <"caf??.py" in "">{{.*}}["caf\C3\A9.py":2:3])
  simt.barrier loc(callsite("café.py":2:3 at "a.py":9:5))
  // CHECK: llvm.return loc(unknown)
  tt.return loc("<ttir>":7:3)
}
