// RUN: kernelpad-opt %s --number-log-sites | FileCheck %s

// CHECK-LABEL: @sites
tt.func @sites(%ok: i1) {
  // CHECK: tt.assert {{.*}}kernelpad.site = 0
  tt.assert %ok, "first" : i1
  scf.if %ok {
    // CHECK: tt.print {{.*}}kernelpad.site = 1
    tt.print "second" {hex = false, isSigned = array<i32>}
  }
  // CHECK: tt.assert {{.*}}kernelpad.site = 2
  tt.assert %ok, "third" : i1
  tt.return
}
