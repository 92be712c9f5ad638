// RUN: kernelpad-opt %s --find-vectors | FileCheck %s

// CHECK-LABEL: @masks
tt.func @masks(%x: !tt.ptr<f16> {tt.divisibility = 16 : i32}, %even: i32 {tt.divisibility = 16 : i32}, %any: i32) {
  %i = tt.make_range {start = 0 : i32, end = 1024 : i32} : tensor<1024xi32>
  %xs = tt.splat %x : !tt.ptr<f16> -> tensor<1024x!tt.ptr<f16>>
  %p = tt.addptr %xs, %i : tensor<1024x!tt.ptr<f16>>, tensor<1024xi32>
  %evens = tt.splat %even : i32 -> tensor<1024xi32>
  %anys = tt.splat %any : i32 -> tensor<1024xi32>
  %below_even = arith.cmpi slt, %i, %evens : tensor<1024xi32>
  %up_to_even = arith.cmpi sle, %i, %evens : tensor<1024xi32>
  %below_any = arith.cmpi slt, %i, %anys : tensor<1024xi32>
  // CHECK: tt.load {{.*}} tile.vector_bits = array<i32: 1, 2, 4>
  %a = tt.load %p, %below_even : tensor<1024x!tt.ptr<f16>>
  // CHECK: tt.load {{.*}} tile.vector_bits = array<i32>
  %b = tt.load %p, %up_to_even : tensor<1024x!tt.ptr<f16>>
  // CHECK: tt.load {{.*}} tile.vector_bits = array<i32>
  %c = tt.load %p, %below_any : tensor<1024x!tt.ptr<f16>>
  tt.return
}

// The first turn is aligned to 16 bytes, but the others only to 8.
// CHECK-LABEL: @loop
tt.func @loop(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %n: i32) {
  %six = arith.constant dense<6> : tensor<64xi32>
  %i = tt.make_range {start = 0 : i32, end = 64 : i32} : tensor<64xi32>
  %xs = tt.splat %x : !tt.ptr<f32> -> tensor<64x!tt.ptr<f32>>
  %first = tt.addptr %xs, %i : tensor<64x!tt.ptr<f32>>, tensor<64xi32>
  %last = scf.for %turn = %n to %n step %n iter_args(%p = %first) -> (tensor<64x!tt.ptr<f32>>) : i32 {
    // CHECK: tt.load {{.*}} tile.vector_bits = array<i32: 1>
    %a = tt.load %p : tensor<64x!tt.ptr<f32>>
    %next = tt.addptr %p, %six : tensor<64x!tt.ptr<f32>>, tensor<64xi32>
    scf.yield %next : tensor<64x!tt.ptr<f32>>
  }
  tt.return
}

// CHECK-LABEL: @transposed
tt.func @transposed(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32}) {
  %i = tt.make_range {start = 0 : i32, end = 512 : i32} : tensor<512xi32>
  %rows = tt.reshape %i : tensor<512xi32> -> tensor<16x32xi32>
  %columns = tt.trans %rows {order = array<i32: 1, 0>} : tensor<16x32xi32> -> tensor<32x16xi32>
  %xs = tt.splat %x : !tt.ptr<f32> -> tensor<32x16x!tt.ptr<f32>>
  %p = tt.addptr %xs, %columns : tensor<32x16x!tt.ptr<f32>>, tensor<32x16xi32>
  // CHECK: tt.load {{.*}} {tile.fast_axis = 0 : i32, tile.vector_bits = array<i32: 16, 32>}
  %a = tt.load %p : tensor<32x16x!tt.ptr<f32>>
  tt.return
}

// CHECK-LABEL: @hints
tt.func @hints(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %table: !tt.ptr<i32>) {
  %i = tt.make_range {start = 0 : i32, end = 64 : i32} : tensor<64xi32>
  %tables = tt.splat %table : !tt.ptr<i32> -> tensor<64x!tt.ptr<i32>>
  %entries = tt.addptr %tables, %i : tensor<64x!tt.ptr<i32>>, tensor<64xi32>
  %offsets = tt.load %entries {tt.contiguity = dense<[2]> : tensor<1xi32>, tt.divisibility = dense<[2]> : tensor<1xi32>} : tensor<64x!tt.ptr<i32>>
  %xs = tt.splat %x : !tt.ptr<f32> -> tensor<64x!tt.ptr<f32>>
  %p = tt.addptr %xs, %offsets : tensor<64x!tt.ptr<f32>>, tensor<64xi32>
  // CHECK: tile.vector_bits = array<i32: 1>} : tensor<64x!tt.ptr<f32>>
  %a = tt.load %p : tensor<64x!tt.ptr<f32>>
  tt.return
}
