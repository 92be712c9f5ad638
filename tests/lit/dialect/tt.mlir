// RUN: kernelpad-opt %s | kernelpad-opt | FileCheck %s

// CHECK-LABEL: tt.func public @memory(%{{.*}}: !tt.ptr<f32> {tt.divisibility = 16 : i32}
tt.func public @memory(%p: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %m: i1, %x: f32) {
  // CHECK: tt.get_program_id y : i32
  %id = tt.get_program_id y : i32
  // CHECK: tt.addptr %{{.*}}, %{{.*}} : !tt.ptr<f32>, i32
  %q = tt.addptr %p, %id : !tt.ptr<f32>, i32
  // CHECK: tt.load %{{.*}}, %{{.*}}, %{{.*}} cacheModifier = cg evictionPolicy = evict_last {isVolatile = true} : !tt.ptr<f32>
  %v = tt.load %q, %m, %x cacheModifier = cg evictionPolicy = evict_last {isVolatile = true} : !tt.ptr<f32>
  // CHECK: tt.store %{{.*}}, %{{.*}} : !tt.ptr<f32>
  tt.store %q, %v : !tt.ptr<f32>
  // CHECK: tt.atomic_rmw fadd, relaxed, cta, %{{.*}} : (!tt.ptr<f32>, f32, i1) -> f32
  %a = tt.atomic_rmw fadd, relaxed, cta, %q, %x, %m : (!tt.ptr<f32>, f32, i1) -> f32
  // CHECK: tt.atomic_cas acq_rel, sys, %{{.*}} : (!tt.ptr<f32>, f32, f32) -> f32
  %b = tt.atomic_cas acq_rel, sys, %q, %a, %x : (!tt.ptr<f32>, f32, f32) -> f32
  // CHECK: tt.fp_to_fp %{{.*}}, rounding = rtz : f32 -> f8E5M2
  %c = tt.fp_to_fp %b, rounding = rtz : f32 -> f8E5M2
  // CHECK: tt.print "x" {hex = false, isSigned = array<i32: 0>} : %{{.*}} : f8E5M2
  tt.print "x" {hex = false, isSigned = array<i32: 0>} : %c : f8E5M2
  // CHECK: tt.assert %{{.*}}, "no" : i1
  tt.assert %m, "no" : i1
  tt.return
}

// CHECK-LABEL: @tiles
tt.func @tiles() {
  %r = tt.make_range {start = 0 : i32, end = 16 : i32} : tensor<16xi32>
  // CHECK: tt.expand_dims %{{.*}} {axis = 1 : i32} : tensor<16xi32> -> tensor<16x1xi32, "any encoding">
  %e = tt.expand_dims %r {axis = 1 : i32} : tensor<16xi32> -> tensor<16x1xi32, "any encoding">
  %b = tt.broadcast %e : tensor<16x1xi32, "any encoding"> -> tensor<16x16xi32>
  // CHECK: tt.dot %{{.*}}, inputPrecision = tf32 : tensor<16x16xi32> * tensor<16x16xi32> -> tensor<16x16xi32>
  %d = tt.dot %b, %b, %b, inputPrecision = tf32 : tensor<16x16xi32> * tensor<16x16xi32> -> tensor<16x16xi32>
  %j = tt.join %r, %r : tensor<16xi32> -> tensor<16x2xi32>
  // CHECK: tt.split %{{.*}} : tensor<16x2xi32> -> tensor<16xi32>
  %x, %y = tt.split %j : tensor<16x2xi32> -> tensor<16xi32>
  // CHECK: tt.gather %{{.*}}[%{{.*}}] {axis = 0 : i32}
  %g = tt.gather %x[%y] {axis = 0 : i32} : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi32>
  // CHECK: "tt.reduce"(%{{.*}}) <{axis = 0 : i32}>
  %s = "tt.reduce"(%g) <{axis = 0 : i32}> ({
  ^bb0(%left: i32, %right: i32):
    // CHECK: tt.reduce.return %{{.*}} : i32
    tt.reduce.return %left : i32
  }) : (tensor<16xi32>) -> i32
  tt.return
}
