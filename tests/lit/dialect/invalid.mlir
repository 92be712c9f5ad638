// RUN: kernelpad-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{cannot point to}}
tt.func @k(%p: !tt.ptr<tensor<4xf32>>) { tt.return }

// -----

// expected-error @+1 {{must take only numbers, pointers and descriptors}}
tt.func @k(%p: tensor<4xf32>) { tt.return }

// -----

tt.func @k(%x: f32) {
  // expected-error @+1 {{must be tile of}}
  %t = tt.splat %x : f32 -> tensor<3xf32>
  tt.return
}

// -----

tt.func @k(%x: f32) {
  // expected-error @+1 {{must be tile of}}
  %t = tt.splat %x : f32 -> tensor<2048x1024xf32>
  tt.return
}

// -----

tt.func @k(%x: f32) {
  // expected-error @+1 {{must be tile of}}
  %t = tt.splat %x : f32 -> tensor<?xf32>
  tt.return
}

// -----

tt.func @k() {
  // expected-error @+1 {{must give a row of end - start elements}}
  %r = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<4xi32>
  tt.return
}

// -----

tt.func @k() {
  %r = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  // expected-error @+1 {{stretches a long axis}}
  %b = tt.broadcast %r : tensor<4xi32> -> tensor<8xi32>
  tt.return
}

// -----

tt.func @k() {
  %r = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  // expected-error @+1 {{has an axis out of range}}
  %e = tt.expand_dims %r {axis = -1 : i32} : tensor<4xi32> -> tensor<4x1xi32>
  tt.return
}

// -----

tt.func @k() {
  %r = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  // expected-error @+1 {{changes the number of elements}}
  %e = tt.reshape %r : tensor<4xi32> -> tensor<4x2xi32>
  tt.return
}

// -----

tt.func @k() {
  %m = arith.constant dense<0.0> : tensor<4x8xf32>
  // expected-error @+1 {{must name each axis once}}
  %t = tt.trans %m {order = array<i32: 0, 0>} : tensor<4x8xf32> -> tensor<4x4xf32>
  tt.return
}

// -----

tt.func @k() {
  %m = arith.constant dense<0.0> : tensor<4x8xf32>
  // expected-error @+1 {{last axis has size 2}}
  %a, %b = tt.split %m : tensor<4x8xf32> -> tensor<4xf32>
  tt.return
}

// -----

tt.func @k() {
  %m = arith.constant dense<0.0> : tensor<4x8xf32>
  // expected-error @+1 {{do not make a matrix product}}
  %d = tt.dot %m, %m, %m : tensor<4x8xf32> * tensor<4x8xf32> -> tensor<4x8xf32>
  tt.return
}

// -----

tt.func @k() {
  %r = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  %m = arith.constant dense<0.0> : tensor<4x8xf32>
  // expected-error @+1 {{has an axis out of range}}
  %g = tt.gather %m[%r] {axis = 1 : i32} : (tensor<4x8xf32>, tensor<4xi32>) -> tensor<4xf32>
  tt.return
}

// -----

tt.func @k() {
  %r = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  // expected-error @+1 {{has an axis out of range}}
  %s = "tt.reduce"(%r) <{axis = 1 : i32}> ({
  ^bb0(%a: i32, %b: i32):
    tt.reduce.return %a : i32
  }) : (tensor<4xi32>) -> i32
  tt.return
}

// -----

tt.func @k() {
  %r = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  // expected-error @+1 {{needs a function that takes}}
  %s = "tt.reduce"(%r) <{axis = 0 : i32}> ({
  ^bb0(%a: i32):
    tt.reduce.return %a : i32
  }) : (tensor<4xi32>) -> i32
  tt.return
}

// -----

tt.func @k() {
  %r = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  // expected-error @+1 {{needs a function that returns}}
  %s = "tt.reduce"(%r) <{axis = 0 : i32}> ({
  ^bb0(%a: i32, %b: i32):
    tt.reduce.return %a, %b : i32, i32
  }) : (tensor<4xi32>) -> i32
  tt.return
}

// -----

tt.func @k() {
  %r = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  // expected-error @+1 {{must drop the axis}}
  %s = "tt.reduce"(%r) <{axis = 0 : i32}> ({
  ^bb0(%a: i32, %b: i32):
    tt.reduce.return %a : i32
  }) : (tensor<4xi32>) -> tensor<4xi32>
  tt.return
}

// -----

tt.func @k(%x: f32) {
  // expected-error @+1 {{changes the width}}
  %y = tt.bitcast %x : f32 -> i16
  tt.return
}

// -----

tt.func @k(%x: f32) {
  // expected-error @+1 {{needs a rounding mode}}
  %y = tt.fp_to_fp %x : f32 -> f8E5M2
  tt.return
}

// -----

tt.func @k(%p: !tt.ptr<i1>) {
  // expected-error @+1 {{cannot reach i1 memory}}
  %x = tt.load %p : !tt.ptr<i1>
  tt.return
}

// -----

tt.func @k(%p: !tt.ptr<f32>, %x: i32) {
  // expected-error @+1 {{value has the type that ptr points to}}
  "tt.store"(%p, %x) : (!tt.ptr<f32>, i32) -> ()
  tt.return
}

// -----

tt.func @k(%p: !tt.ptr<f32>, %x: f32) {
  // expected-error @+1 {{max needs integers}}
  %y = tt.atomic_rmw max, acq_rel, gpu, %p, %x : (!tt.ptr<f32>, f32) -> f32
  tt.return
}

// -----

tt.func @k(%p: !tt.ptr<i8>, %x: i8) {
  // expected-error @+1 {{needs elements of 32 or 64 bits}}
  %y = tt.atomic_rmw add, acq_rel, gpu, %p, %x : (!tt.ptr<i8>, i8) -> i8
  tt.return
}

// -----

tt.func @k(%x: i32) {
  // expected-error @+1 {{one entry in isSigned}}
  tt.print "" {hex = false, isSigned = array<i32>} : %x : i32
  tt.return
}

// -----

tt.func @k(%at: i32) {
  // expected-error @+1 {{take 1, 2, 4, 8 or 16 bytes}}
  %v:3 = simt.shared_load %at : f32, f32, f32
  tt.return
}

// -----

tt.func @k(%at: i32) {
  // expected-error @+1 {{must fill whole registers}}
  %v = simt.ldmatrix %at : f16
  tt.return
}

// -----

tt.func @k(%x: f32) {
  // expected-error @+1 {{needs 16 bytes of a}}
  %d = simt.mma [%x], [%x], [%x] : (f32, f32, f32) -> f32
  tt.return
}
