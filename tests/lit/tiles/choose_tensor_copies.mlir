// RUN: kernelpad-opt %s --choose-tensor-copies | FileCheck %s
// RUN: kernelpad-opt %s --choose-tensor-copies=makes-maps=false | FileCheck %s --check-prefix=NONE

// NONE-NOT: tt.descriptor_

!tile = tensor<16x16xf32>
!described = !tt.tensordesc<!tile>

// What is not known of a parameter is left to the launch. An empty axis moves the block outside.
// CHECK-LABEL: @served
// CHECK-SAME: !tt.ptr<f32> {tma.required_divisor = 16 : i32}
// CHECK-SAME: !tt.ptr<f32> {tt.divisibility = 16 : i32}
// CHECK-SAME: i64 {tma.not_negative, tma.required_divisor = 4 : i32}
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

// Of a product it asks no more than it must, and it follows a loop's counter to its start.
// CHECK-LABEL: @products
// CHECK-SAME: i32 {tma.not_negative, tma.required_divisor = 4 : i32}, %{{[a-z0-9]*}}: i32,
// CHECK-SAME: i32 {tma.required_divisor = 2 : i32}
// CHECK: tt.descriptor_load
tt.func @products(%p: !tt.ptr<f32>, %columns: i32, %rows: i32, %pairs: i32) {
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i32
  %count = arith.muli %columns, %rows : i32
  %base = tt.addptr %p, %count : !tt.ptr<f32>, i32
  %stride = arith.extsi %columns : i32 to i64
  %d = tt.make_tensor_descriptor %base, [%rows, %columns], [%stride, %one] : <f32>, <!tile>
  %first = arith.muli %pairs, %two : i32
  scf.for %column = %first to %count step %columns : i32 {
    %tile = tt.descriptor_load %d[%rows, %column] : !described -> !tile
    tt.print "" {hex = false, isSigned = array<i32: 0>} : %tile : !tile
  }
  tt.return
}

// A value that a loop carries is no multiple just because the loop's counter is.
// CHECK-LABEL: @carried
// CHECK-SAME: %{{[a-z0-9]*}}: i32 {tma.required_divisor = 4 : i32})
// CHECK: tt.descriptor_load
// CHECK-NOT: tt.descriptor_load
// CHECK: tt.return
tt.func @carried(%p: !tt.ptr<f32>, %n: i32, %s: i64, %start: i32) {
  %one = arith.constant 1 : i64
  %zero = arith.constant 0 : i32
  %three = arith.constant 3 : i32
  %sixteen = arith.constant 16 : i32
  %d = tt.make_tensor_descriptor %p, [%n, %n], [%s, %one] : <f32>, <!tile>
  scf.for %i = %zero to %n step %sixteen iter_args(%even = %start, %odd = %zero) -> (i32, i32) : i32 {
    %aligned = tt.descriptor_load %d[%n, %even] : !described -> !tile
    %drifting = tt.descriptor_load %d[%n, %odd] : !described -> !tile
    tt.print "" {hex = false, isSigned = array<i32: 0, 0>} : %aligned, %drifting : !tile, !tile
    %next_even = arith.addi %even, %sixteen : i32
    %next_odd = arith.addi %odd, %three : i32
    scf.yield %next_even, %next_odd : i32, i32
  }
  tt.return
}

// The second store cannot use TMA, and so neither can the first, which may reach the same tensor.
// CHECK-LABEL: @stores_fall_back_together
// CHECK-NOT: tt.descriptor_store
tt.func @stores_fall_back_together(%p: !tt.ptr<f32>, %q: !tt.ptr<f32>, %n: i32, %s: i64, %c: i1) {
  %one = arith.constant 1 : i64
  %tile = arith.constant dense<1.0> : !tile
  %either = arith.select %c, %p, %q : !tt.ptr<f32>
  %known = tt.addptr %either, %n {tt.divisibility = dense<[16]> : tensor<1xi32>} : !tt.ptr<f32>, i32
  %first = tt.make_tensor_descriptor %p, [%n, %n], [%s, %one] : <f32>, <!tile>
  %second = tt.make_tensor_descriptor %known, [%n, %n], [%s, %one] : <f32>, <!tile>
  tt.descriptor_store %first[%n, %n], %tile : !described, !tile
  %read = tt.load %q : !tt.ptr<f32>
  tt.print "" {hex = false, isSigned = array<i32: 0>} : %read : f32
  tt.descriptor_store %second[%n, %n], %tile : !described, !tile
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
