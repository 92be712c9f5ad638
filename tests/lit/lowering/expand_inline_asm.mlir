// RUN: kernelpad-opt %s --expand-inline-asm=architecture=90 | FileCheck %s --check-prefixes=CHECK,SM90
// RUN: kernelpad-opt %s --expand-inline-asm=architecture=100 | FileCheck %s --check-prefixes=CHECK,SM100

// CHECK: module attributes {kernelpad.ptx_version = 81 : i32}

// CHECK-LABEL: @kept
tt.func @kept(%x: f32) {
  // CHECK-NEXT: simt.inline_asm "cvt.rn.satfinite.f16.f32
  %y = simt.inline_asm "cvt.rn.satfinite.f16.f32 $0, $1;"(%x) {constraints = "=h,r", pack = 1 : i32} : (f32) -> f16
  tt.return
}

// CHECK-LABEL: @pairs_of_floats
tt.func @pairs_of_floats(%x: i64) {
  // SM90-NOT: simt.inline_asm
  // SM90-COUNT-2: arith.mulf %{{[0-9]+}}, %{{[0-9]+}} : f32
  // SM100-NEXT: simt.inline_asm "mul.rn.f32x2
  %y = simt.inline_asm "mul.rn.f32x2 $0, $1, $1;"(%x) {constraints = "=l,l", pack = 1 : i32} : (i64) -> i64
  tt.return
}

// LLVM would take the comment for an operand. The equivalent rounds as the instruction does.
// CHECK-LABEL: @dollar_in_a_comment
tt.func @dollar_in_a_comment(%x: f32) {
  // CHECK-NOT: simt.inline_asm
  // CHECK: tt.precise_divf
  %y = simt.inline_asm "div.rn.f32 $0, $1, $1; // $5"(%x) {constraints = "=r,r", pack = 1 : i32} : (f32) -> f32
  tt.return
}

// CHECK-LABEL: @sees_the_addresses_of_the_script
tt.func @sees_the_addresses_of_the_script(%p: !tt.ptr<f32>) {
  // CHECK-NEXT: tt.ptr_to_int
  %y = simt.inline_asm "mov.b64 $0, $1;"(%p) {constraints = "=l,l", pack = 1 : i32} : (!tt.ptr<f32>) -> i64
  tt.return
}
