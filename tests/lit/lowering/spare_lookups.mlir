// RUN: kernelpad-opt %s --spare-lookups --cse | FileCheck %s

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
  // CHECK-NEXT: %[[IN_SCRIPT:.*]] = tt.ptr_to_int %[[P]] : !tt.ptr<f32> -> i64
  // CHECK-NEXT: %[[ON_DEVICE:.*]] = simt.reinterpret %[[P]]
  // CHECK-NEXT: %[[SHIFT:.*]] = arith.subi %[[IN_SCRIPT]], %[[ON_DEVICE]]
  // CHECK: %[[ADDRESSES:.*]] = simt.reinterpret %{{.*}} -> tensor<8xi64>
  // CHECK-NEXT: %[[SHIFTS:.*]] = tt.splat %[[SHIFT]]
  // CHECK-NEXT: arith.addi %[[ADDRESSES]], %[[SHIFTS]]
  // CHECK-NEXT: tt.print
  %offsets = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<8xi32>
  %base = tt.splat %p : !tt.ptr<f32> -> tensor<8x!tt.ptr<f32>>
  %pointers = tt.addptr %base, %offsets : tensor<8x!tt.ptr<f32>>, tensor<8xi32>
  %addresses = tt.ptr_to_int %pointers : tensor<8x!tt.ptr<f32>> -> tensor<8xi64>
  tt.print "" {hex = true, isSigned = array<i32: 0>} : %addresses : tensor<8xi64>
  tt.return
}

// CHECK-LABEL: @either_parameter
tt.func @either_parameter(%p: !tt.ptr<i64>, %q: !tt.ptr<i64>, %which: i1) {
  // CHECK-NEXT: %[[CHOSEN:.*]] = arith.select
  %chosen = arith.select %which, %p, %q : !tt.ptr<i64>
  // CHECK-NEXT: tt.ptr_to_int %[[CHOSEN]]
  %address = tt.ptr_to_int %chosen : !tt.ptr<i64> -> i64
  tt.store %p, %address : !tt.ptr<i64>
  tt.return
}
