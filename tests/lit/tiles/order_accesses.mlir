// RUN: kernelpad-opt %s --assign-layouts --order-accesses | FileCheck %s

// CHECK-LABEL: @in_place
// CHECK-NOT: simt.barrier
tt.func @in_place(%x: !tt.ptr<f32>, %y: !tt.ptr<f32>) {
  %p = tt.splat %x : !tt.ptr<f32> -> tensor<256x!tt.ptr<f32>>
  %q = tt.splat %y : !tt.ptr<f32> -> tensor<256x!tt.ptr<f32>>
  %a = tt.load %p : tensor<256x!tt.ptr<f32>>
  tt.store %p, %a : tensor<256x!tt.ptr<f32>>
  tt.store %q, %a : tensor<256x!tt.ptr<f32>>
  tt.return
}

// Every thread reads the scalar and one writes it, on this turn and the next.
// CHECK-LABEL: @counter
// CHECK: scf.for
// CHECK-NEXT: simt.barrier
// CHECK-NEXT: tt.load
// CHECK-NEXT: simt.barrier
// CHECK-NEXT: tt.store
tt.func @counter(%x: !tt.ptr<i32>, %n: i32) {
  scf.for %turn = %n to %n step %n : i32 {
    %a = tt.load %x : !tt.ptr<i32>
    tt.store %x, %a : !tt.ptr<i32>
  }
  tt.return
}

// CHECK-LABEL: @release
// CHECK: tt.store
// CHECK-NEXT: simt.barrier
// CHECK-NEXT: tt.atomic_rmw exch, release
// CHECK: tt.store
// CHECK-NEXT: tt.atomic_rmw exch, relaxed
tt.func @release(%x: !tt.ptr<i32>, %flag: !tt.ptr<i32>, %n: i32) {
  tt.store %x, %n : !tt.ptr<i32>
  %a = tt.atomic_rmw exch, release, gpu, %flag, %n : (!tt.ptr<i32>, i32) -> i32
  tt.store %x, %n : !tt.ptr<i32>
  %b = tt.atomic_rmw exch, relaxed, gpu, %flag, %n : (!tt.ptr<i32>, i32) -> i32
  tt.return
}
