// RUN: kernelpad-opt %s --keep-synchronization --cse | FileCheck %s

// CHECK-LABEL: @barrier
tt.func @barrier() {
  // CHECK-NEXT: simt.barrier
  gpu.barrier
  tt.return
}

// The first loop only waits. The second finds a value, and its load stays as it is.
// CHECK-LABEL: @loops
// CHECK-NEXT: scf.while
// CHECK-NEXT: tt.load %{{.*}} {isVolatile = true} :
// CHECK: scf.while
// CHECK-NEXT: tt.load %{{[a-z0-9]*}} :
tt.func @loops(%flag: !tt.ptr<i32>, %unset: i32) {
  scf.while : () -> () {
    %seen = tt.load %flag : !tt.ptr<i32>
    %waits = arith.cmpi eq, %seen, %unset : i32
    scf.condition(%waits)
  } do {
    scf.yield
  }
  %found = scf.while (%at = %flag) : (!tt.ptr<i32>) -> !tt.ptr<i32> {
    %seen = tt.load %at : !tt.ptr<i32>
    %goes_on = arith.cmpi eq, %seen, %unset : i32
    scf.condition(%goes_on) %at : !tt.ptr<i32>
  } do {
  ^bb0(%at: !tt.ptr<i32>):
    %next = tt.addptr %at, %unset : !tt.ptr<i32>, i32
    scf.yield %next : !tt.ptr<i32>
  }
  tt.store %found, %unset : !tt.ptr<i32>
  tt.return
}
