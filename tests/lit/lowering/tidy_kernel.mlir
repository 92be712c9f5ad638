// RUN: kernelpad-opt %s --tidy-kernel --cse | FileCheck %s

// CHECK-LABEL: @barrier
tt.func @barrier() {
  // CHECK-NEXT: simt.barrier
  gpu.barrier
  tt.return
}

// CHECK-LABEL: @round_trip
// CHECK-SAME: (%[[P:.*]]: !tt.ptr<f32>,
tt.func @round_trip(%p: !tt.ptr<f32>, %x: i8) {
  %address = tt.ptr_to_int %p : !tt.ptr<f32> -> i64
  // CHECK-NEXT: tt.bitcast %[[P]] {tt.divisibility = 16 : i32} : !tt.ptr<f32> -> !tt.ptr<i8>
  %q = tt.int_to_ptr %address {tt.divisibility = 16 : i32} : i64 -> !tt.ptr<i8>
  // CHECK-NEXT: tt.store
  tt.store %q, %x : !tt.ptr<i8>
  tt.return
}

// CHECK-LABEL: @one_look_up_for_a_tile
// CHECK-SAME: (%[[P:.*]]: !tt.ptr<f32>)
tt.func @one_look_up_for_a_tile(%p: !tt.ptr<f32>) {
  // CHECK-DAG: %[[FOUR:.*]] = arith.constant dense<4> : tensor<8xi64>
  // CHECK-DAG: %[[BYTES:.*]] = arith.muli %{{.*}}, %[[FOUR]]
  // CHECK-DAG: %[[BASE:.*]] = tt.ptr_to_int %[[P]] : !tt.ptr<f32> -> i64
  // CHECK-DAG: %[[BASES:.*]] = tt.splat %[[BASE]]
  // CHECK: arith.addi %[[BASES]], %[[BYTES]]
  // CHECK-NEXT: tt.print
  %offsets = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<8xi32>
  %base = tt.splat %p : !tt.ptr<f32> -> tensor<8x!tt.ptr<f32>>
  %pointers = tt.addptr %base, %offsets : tensor<8x!tt.ptr<f32>>, tensor<8xi32>
  %addresses = tt.ptr_to_int %pointers : tensor<8x!tt.ptr<f32>> -> tensor<8xi64>
  tt.print "" {hex = true, isSigned = array<i32: 0>} : %addresses : tensor<8xi64>
  tt.return
}
