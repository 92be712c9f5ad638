// RUN: kernelpad-opt %s --distribute --split-input-file --verify-diagnostics | FileCheck %s

#runs = #tile.layout<[4, 8, 16, 32, 64, 128, 256]>

// CHECK-LABEL: @vectors
// CHECK-COUNT-2: simt.load {{.*}} -> f32, f32, f32, f32
// CHECK-COUNT-2: simt.store {{.*}}, f32, f32, f32, f32
// CHECK-NEXT: tt.return
tt.func @vectors(%x: !tt.ptr<f32>) {
  %p = tt.splat %x : !tt.ptr<f32> -> tensor<1024x!tt.ptr<f32>, #runs>
  %a = tt.load %p {tile.vector_bits = array<i32: 1, 2>} : tensor<1024x!tt.ptr<f32>, #runs>
  tt.store %p, %a {tile.vector_bits = array<i32: 1, 2>} : tensor<1024x!tt.ptr<f32>, #runs>
  tt.return
}

// CHECK-LABEL: @sum
// CHECK-COUNT-5: simt.shuffle xor
// CHECK: tile.borrow_shared 16
// CHECK: simt.shared_store
// CHECK-NEXT: simt.barrier
// CHECK: simt.shared_load {{.*}} : f32, f32, f32, f32
// CHECK-NOT: simt.barrier
// CHECK: simt.store
tt.func @sum(%x: !tt.ptr<f32>) {
  %p = tt.splat %x : !tt.ptr<f32> -> tensor<1024x!tt.ptr<f32>, #runs>
  %a = tt.load %p : tensor<1024x!tt.ptr<f32>, #runs>
  %total = "tt.reduce"(%a) <{axis = 0 : i32}> ({
  ^bb0(%left: f32, %right: f32):
    %both = arith.addf %left, %right : f32
    tt.reduce.return %both : f32
  }) : (tensor<1024xf32, #runs>) -> f32
  tt.store %x, %total : !tt.ptr<f32>
  tt.return
}

// -----

#rows = #tile.layout<[1, 2, 4, 8, 16, 32, 64]>
#turned = #tile.layout<[16, 8, 4, 2, 1, 32, 64]>

// CHECK-LABEL: @within_warps
// CHECK-NOT: shared
// CHECK: simt.shuffle index
// CHECK-NOT: shared
// CHECK: tt.return
tt.func @within_warps(%x: !tt.ptr<i32>) {
  %i = tt.make_range {start = 0 : i32, end = 128 : i32} : tensor<128xi32, #rows>
  %moved = tile.convert_layout %i : tensor<128xi32, #rows> -> tensor<128xi32, #turned>
  %p = tt.splat %x : !tt.ptr<i32> -> tensor<128x!tt.ptr<i32>, #turned>
  tt.store %p, %moved : tensor<128x!tt.ptr<i32>, #turned>
  tt.return
}

// -----

#loaded = #tile.layout<[8, 16, 32, 64, 128]>
#sums = #tile.layout<[2, 4, 16, 32, 64]>

// CHECK-LABEL: @tensor_cores
// CHECK-COUNT-2: simt.shared_store
// CHECK-NEXT: simt.barrier
// CHECK: simt.ldmatrix %{{[0-9]+}} :
// CHECK: simt.ldmatrix %{{[0-9]+}} {transposed}
// CHECK-COUNT-2: simt.mma
// CHECK-NEXT: tile.return_shared
module attributes {kernelpad.num_warps = 1 : i32} {
  tt.func @tensor_cores(%x: !tt.ptr<f32>, %y: f16) {
    %a = tt.splat %y : f16 -> tensor<16x16xf16, #loaded>
    %c = arith.constant dense<0.0> : tensor<16x16xf32, #sums>
    %d = tt.dot %a, %a, %c : tensor<16x16xf16, #loaded> * tensor<16x16xf16, #loaded> -> tensor<16x16xf32, #sums>
    %p = tt.splat %x : !tt.ptr<f32> -> tensor<16x16x!tt.ptr<f32>, #sums>
    tt.store %p, %d : tensor<16x16x!tt.ptr<f32>, #sums>
    tt.return
  }
}

// -----

#rows = #tile.layout<[1, 2, 4, 8, 16, 32, 64]>

tt.func @tile_in_a_function(%x: i32) {
  %a = tt.splat %x : i32 -> tensor<128xi32, #rows>
  %total = "tt.reduce"(%a) <{axis = 0 : i32}> ({
  ^bb0(%left: i32, %right: i32):
    // expected-error @+1 {{a function that combines or maps elements cannot use tiles}}
    %tile = tt.splat %left : i32 -> tensor<128xi32, #rows>
    tt.reduce.return %left : i32
  }) : (tensor<128xi32, #rows>) -> i32
  tt.return
}
