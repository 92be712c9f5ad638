// RUN: kernelpad-opt %s --split-input-file --verify-diagnostics --check-kernel --open-descriptors \
// RUN:   | FileCheck %s

// CHECK-LABEL: @passed
// CHECK-SAME: %[[BASE:[^:]*]]: !tt.ptr<i32> {kernelpad.described = !tt.tensordesc<tensor<8xui32>>
// CHECK-SAME: %[[SIZE:[^:]*]]: i32, %{{.*}}: i64
// CHECK: %[[ONE:.*]] = arith.constant 1 : i64
// CHECK: %[[MADE:.*]] = tt.make_tensor_descriptor %[[BASE]], [%[[SIZE]]], [%[[ONE]]]
// CHECK: %[[TILE:.*]] = tt.descriptor_load %[[MADE]][%[[SIZE]]]
// CHECK: tt.descriptor_reduce max, %[[MADE]][%[[SIZE]]], %[[TILE]]
!described = !tt.tensordesc<tensor<8xui32>>
tt.func @passed(%d: !described, %size: i32, %stride: i64) {
  %tile = tt.descriptor_load %d[%size] : !described -> tensor<8xi32>
  tt.descriptor_reduce max, %d[%size], %tile : !described, tensor<8xi32>
  tt.return
}

// -----

// expected-error @+1 {{cannot describe blocks of}}
tt.func @k(%d: !tt.tensordesc<tensor<3xf32>>) { tt.return }

// -----

// expected-error @+1 {{needs a size of i32 for each axis after a descriptor}}
tt.func @k(%d: !tt.tensordesc<tensor<8xf32>>, %size: i32) { tt.return }

// -----

tt.func @k(%p: !tt.ptr<f32>, %size: i32, %stride: i64) {
  // expected-error @+1 {{needs one size and one stride for each axis}}
  %d = tt.make_tensor_descriptor %p, [%size], [%stride] : <f32>, <tensor<8x8xf32>>
  tt.return
}

// -----

tt.func @k(%p: !tt.ptr<i8>, %size: i32, %stride: i64) {
  // expected-error @+1 {{pads with zeros, or floats with NaN}}
  %d = tt.make_tensor_descriptor %p, [%size], [%stride] {padding = 2 : i32} : <i8>, <tensor<16xsi8>>
  tt.return
}

// -----

tt.func @k(%d: !tt.tensordesc<tensor<8xf32>>, %size: i32, %stride: i64) {
  // expected-error @+1 {{needs one offset for each axis}}
  %tile = tt.descriptor_load %d[%size, %size] : !tt.tensordesc<tensor<8xf32>> -> tensor<8xf32>
  tt.return
}

// -----

tt.func @k(%d: !tt.tensordesc<tensor<8xf32>>, %size: i32, %stride: i64, %which: i1) {
  // expected-error @+1 {{but values are numbers, pointers, or tiles}}
  %either = arith.select %which, %d, %d : !tt.tensordesc<tensor<8xf32>>
  tt.return
}
