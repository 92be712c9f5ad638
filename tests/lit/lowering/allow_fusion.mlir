// RUN: kernelpad-opt %s --split-input-file --allow-fusion | FileCheck %s

// CHECK-LABEL: @with_fusion
tt.func @with_fusion(%x: f32) {
  // CHECK: arith.mulf {{.*}} fastmath<contract>
  %y = arith.mulf %x, %x : f32
  tt.return
}

// -----

module attributes {kernelpad.enable_fp_fusion = 0 : i32} {
  // CHECK-LABEL: @without_fusion
  // CHECK-NOT: fastmath
  tt.func @without_fusion(%x: f32) {
    %y = arith.mulf %x, %x : f32
    tt.return
  }
}
