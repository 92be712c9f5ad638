// RUN: kernelpad-opt %s --choose-tensor-copies | FileCheck %s
// RUN: kernelpad-opt %s --choose-tensor-copies=makes-maps=false | FileCheck %s --check-prefix=NONE

// NONE-NOT: tt.descriptor_

!tile = tensor<16x16xf32>
!described = !tt.tensordesc<!tile>

// What is not known of a parameter is left to the launch. An empty axis moves the block outside.
// CHECK-LABEL: @served
// CHECK-SAME: !tt.ptr<f32> {tma.required_divisor = 16 : i32}
// CHECK-SAME: !tt.ptr<f32> {tt.divisibility = 16 : i32}
// CHECK-SAME: i64 {tma.required_divisor = 4 : i32}
// CHECK: %[[ROW:.*]] = arith.select
// CHECK: tt.descriptor_load %{{.*}}[%[[ROW]], %c16_i32]
// CHECK: tt.descriptor_store
tt.func @served(%p: !tt.ptr<f32>, %q: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %n: i32, %s: i64) {
  %one = arith.constant 1 : i64
  %width = arith.constant 16 : i32
  %from = tt.make_tensor_descriptor %p, [%n, %width], [%s, %one] : <f32>, <!tile>
  %to = tt.make_tensor_descriptor %q, [%n, %width], [%s, %one] : <f32>, <!tile>
  %tile = tt.descriptor_load %from[%n, %width] : !described -> !tile
  tt.descriptor_store %to[%n, %width], %tile : !described, !tile
  tt.return
}

// CHECK-LABEL: @in_place
// CHECK-NOT: tma.required_divisor
// CHECK: %[[TILE:.*]] = tt.load %[[AT:.*]], %[[MASK:.*]], %
// CHECK-NEXT: tt.store %[[AT]], %[[TILE]], %[[MASK]]
tt.func @in_place(%p: !tt.ptr<f32>, %n: i32, %s: i64) {
  %one = arith.constant 1 : i64
  %d = tt.make_tensor_descriptor %p, [%n, %n], [%s, %one] : <f32>, <!tile>
  %tile = tt.descriptor_load %d[%n, %n] : !described -> !tile
  tt.descriptor_store %d[%n, %n], %tile : !described, !tile
  tt.return
}

// CHECK-LABEL: @unaligned_or_made_on_each_turn
// CHECK: tt.store
// CHECK: scf.for
// CHECK: tt.store
tt.func @unaligned_or_made_on_each_turn(%p: !tt.ptr<f32>, %q: !tt.ptr<f32>, %n: i32, %s: i64) {
  %one = arith.constant 1 : i64
  %tile = arith.constant dense<1.0> : !tile
  %program = tt.get_program_id x : i32
  %d = tt.make_tensor_descriptor %p, [%n, %n], [%s, %one] : <f32>, <!tile>
  tt.descriptor_store %d[%n, %program], %tile : !described, !tile
  scf.for %turn = %n to %n step %n : i32 {
    %own = tt.make_tensor_descriptor %q, [%turn, %n], [%s, %one] : <f32>, <!tile>
    tt.descriptor_store %own[%n, %n], %tile : !described, !tile
  }
  tt.return
}
