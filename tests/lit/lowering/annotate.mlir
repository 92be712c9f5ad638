// RUN: kernelpad-opt %s --split-input-file --number-log-sites --allow-fusion | FileCheck %s

// CHECK-LABEL: @sites
tt.func @sites(%ok: i1, %x: f32) {
  // CHECK: tt.assert {{.*}}kernelpad.site = 0
  tt.assert %ok, "first" : i1
  scf.if %ok {
    // CHECK: tt.print {{.*}}kernelpad.site = 1
    tt.print "second" {hex = false, isSigned = array<i32>}
  }
  // CHECK: tt.assert {{.*}}kernelpad.site = 2
  tt.assert %ok, "third" : i1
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
