// RUN: kernelpad-opt %s --open-descriptors \
// RUN:   | kernelpad-opt --prepare-dots --pipeline-loops --expand-tensor-copies --share-operands \
// RUN:   | FileCheck %s

!tile = tensor<64x64xf16>
!sums = tensor<64x64xf32>
!described = !tt.tensordesc<!tile>

module attributes {kernelpad.num_stages = 3 : i32} {

// CHECK-LABEL: @ring
// CHECK-SAME: %[[MAP:[a-z0-9]*]]: !tt.tensordesc<tensor<64x64xf16>> {tma.map_of = 0 : i32}
// CHECK: %[[KEPT:.*]] = tile.borrow_shared 8192
// CHECK: tma.await_phase
// CHECK: tile.borrow_shared 24576
// CHECK-NEXT: %[[BARRIERS:.*]] = tile.borrow_shared 24
// CHECK-COUNT-3: tma.init_barrier
// CHECK-NEXT: simt.proxy_fence
// CHECK-NEXT: simt.barrier
// CHECK: tma.expect 8192 at %[[BARRIERS]] if %[[ACTS:.*]]
// CHECK-NEXT: tma.load %[[MAP]]{{.*}}, %[[BARRIERS]] if %[[ACTS]]
// CHECK: tma.load
// CHECK-NOT: tma.load
// CHECK: scf.for
// CHECK-NEXT: simt.barrier
// CHECK-NEXT: tma.await_phase
// CHECK: tile.view_shared %[[KEPT]]
// CHECK: tt.dot
// CHECK: tma.expect
// CHECK-NEXT: tma.load
// CHECK: scf.yield
// CHECK: tile.return_shared %[[KEPT]]
// CHECK: simt.barrier
// CHECK-COUNT-3: tma.drop_barrier
// CHECK-NEXT: tile.return_shared %[[BARRIERS]]
tt.func @ring(%d: !described, %m: i32, %n: i32, %s: i64, %t: i64) {
  %zero = arith.constant dense<0.0> : !sums
  %a = tt.descriptor_load %d[%m, %m] : !described -> !tile
  scf.for %turn = %n to %n step %n : i32 {
    %b = tt.descriptor_load %d[%turn, %m] : !described -> !tile
    %c = tt.dot %a, %b, %zero : !tile * !tile -> !sums
  }
  tt.return
}

// What threads have read is fenced before TMA writes over it. Rows of 256 bytes take two boxes.
// CHECK-LABEL: @read_by_threads
// CHECK: scf.for
// CHECK-NEXT: simt.proxy_fence
// CHECK-NEXT: simt.barrier
// CHECK: tma.expect 16384
// CHECK-COUNT-2: tma.load
// CHECK: tile.read_shared
tt.func @read_by_threads(%d: !tt.tensordesc<!sums>, %m: i32, %n: i32, %s: i64, %t: i64) {
  scf.for %turn = %n to %n step %n : i32 {
    %b = tt.descriptor_load %d[%turn, %m] : !tt.tensordesc<!sums> -> !sums
    %c = math.exp %b : !sums
  } {tt.num_stages = 2 : i32}
  tt.return
}

// A store runs on until the next turn needs its memory.
// CHECK-LABEL: @stores
// CHECK-SAME: !tt.ptr<i8> {tma.scratch_bytes = 128 : i32}
// CHECK: %[[MAP:.*]] = tma.make_map
// CHECK-NEXT: tile.return_shared
// CHECK-NEXT: simt.barrier
// CHECK: %[[MEMORY:.*]] = tile.borrow_shared 8192
// CHECK-NEXT: scf.for
// CHECK-NEXT: tma.await_stores{{$}}
// CHECK-NEXT: simt.barrier
// CHECK: tile.write_shared
// CHECK-NEXT: simt.proxy_fence
// CHECK-NEXT: simt.barrier
// CHECK: tma.store exch, %[[MAP]]{{.*}} from %[[MEMORY]]
// CHECK-NEXT: tma.commit_stores
// CHECK: scf.for
// CHECK: simt.store
// CHECK: tma.await_stores
// CHECK-NEXT: tile.return_shared %[[MEMORY]]
tt.func @stores(%p: !tt.ptr<f16>, %n: i32, %s: i64) {
  %tile = arith.constant dense<1.0> : !tile
  %d = tt.make_tensor_descriptor %p, [%n, %n], [%s, %s] : <f16>, <!tile>
  scf.for %turn = %n to %n step %n : i32 {
    tt.descriptor_store %d[%turn, %n], %tile : !described, !tile
  }
  tt.return
}

// CHECK-LABEL: @stores_that_may_overlap
// CHECK: tma.store
// CHECK: tma.await_stores {written}
// CHECK: tma.store add,
tt.func @stores_that_may_overlap(%d: !described, %m: i32, %n: i32, %s: i64, %t: i64) {
  %tile = arith.constant dense<1.0> : !tile
  tt.descriptor_store %d[%m, %n], %tile : !described, !tile
  tt.descriptor_reduce add, %d[%n, %n], %tile : !described, !tile
  tt.return
}

}
