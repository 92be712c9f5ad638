// RUN: kernelpad-opt %s --assign-layouts --split-input-file | FileCheck %s

// What was loaded is converted; the pointers are computed again.
// CHECK-DAG: #[[ROWS:.*]] = #tile.layout<[1, 2, 4, 8, 16, 32, 64]>
// CHECK-DAG: #[[COLUMNS:.*]] = #tile.layout<[32, 64, 128, 256, 512, 1, 2]>
// CHECK-DAG: %[[P:.*]] = tt.splat {{.*}} #[[ROWS]]>
// CHECK-DAG: %[[Q:.*]] = tt.splat {{.*}} #[[COLUMNS]]>
// CHECK: %[[LOADED:.*]] = tt.load %[[P]]
// CHECK: %[[MOVED:.*]] = tile.convert_layout %[[LOADED]]
// CHECK: tt.store %[[Q]], %[[MOVED]]
tt.func @transpose(%x: !tt.ptr<f32>) {
  %p = tt.splat %x : !tt.ptr<f32> -> tensor<32x32x!tt.ptr<f32>>
  %a = tt.load %p {tile.fast_axis = 1 : i32} : tensor<32x32x!tt.ptr<f32>>
  tt.store %p, %a {tile.fast_axis = 0 : i32} : tensor<32x32x!tt.ptr<f32>>
  tt.return
}

// -----

// Tiles of two types share the longer vector, and a small tile is loaded where it is needed.
// CHECK: #tile.layout<[8, 16, 32, 64, 128, 256, 512]>
// CHECK-NOT: convert_layout
tt.func @no_conversions(%x: !tt.ptr<f16>, %y: !tt.ptr<f32>) {
  %p = tt.splat %x : !tt.ptr<f16> -> tensor<32x64x!tt.ptr<f16>>
  %q = tt.splat %y : !tt.ptr<f32> -> tensor<32x64x!tt.ptr<f32>>
  %r = tt.splat %y : !tt.ptr<f32> -> tensor<1x64x!tt.ptr<f32>>
  %a = tt.load %p {tile.fast_axis = 1 : i32, tile.vector_bits = array<i32: 1, 2, 4>} : tensor<32x64x!tt.ptr<f16>>
  %bias = tt.load %r {tile.fast_axis = 1 : i32} : tensor<1x64x!tt.ptr<f32>>
  %biases = tt.broadcast %bias : tensor<1x64xf32> -> tensor<32x64xf32>
  %wide = arith.extf %a : tensor<32x64xf16> to tensor<32x64xf32>
  %sum = arith.addf %wide, %biases : tensor<32x64xf32>
  tt.store %q, %sum {tile.fast_axis = 1 : i32, tile.vector_bits = array<i32: 1, 2>} : tensor<32x64x!tt.ptr<f32>>
  tt.return
}

// -----

// The left side of the first dot moves once, before the loop; nothing moves inside it.
// CHECK: tile.convert_layout
// CHECK: scf.for
// CHECK-NOT: convert_layout
// CHECK: scf.yield
tt.func @attention(%x: !tt.ptr<f16>, %n: i32) {
  %zero = arith.constant dense<0.0> : tensor<64x64xf32>
  %p = tt.splat %x : !tt.ptr<f16> -> tensor<64x64x!tt.ptr<f16>>
  %q = tt.load %p : tensor<64x64x!tt.ptr<f16>>
  %out = scf.for %turn = %n to %n step %n iter_args(%sum = %zero) -> (tensor<64x64xf32>) : i32 {
    %k = tt.load %p : tensor<64x64x!tt.ptr<f16>>
    %scores = tt.dot %q, %k, %zero : tensor<64x64xf16> * tensor<64x64xf16> -> tensor<64x64xf32>
    %weights = arith.truncf %scores : tensor<64x64xf32> to tensor<64x64xf16>
    %next = tt.dot %weights, %k, %sum : tensor<64x64xf16> * tensor<64x64xf16> -> tensor<64x64xf32>
    scf.yield %next : tensor<64x64xf32>
  }
  tt.return
}
