// RUN: kernelpad-opt %s --expand-narrow-floats=architecture=80 | FileCheck %s --check-prefixes=CHECK,SM80
// RUN: kernelpad-opt %s --expand-narrow-floats=architecture=90 | FileCheck %s --check-prefixes=CHECK,SM90

// CHECK-LABEL: @to_fp8
tt.func @to_fp8(%x: f32) {
  // SM80-NOT: simt.inline_asm
  // SM80: __nv_rintf
  // SM90: simt.inline_asm "cvt.rn.satfinite.e4m3x2.f32 $0, $1, $1;"
  // CHECK: bitcast %{{.*}} : i8 {{->|to}} f8E4M3FN
  %y = tt.fp_to_fp %x, rounding = rtne : f32 -> f8E4M3FN
  tt.return
}

// CHECK-LABEL: @from_fp8
tt.func @from_fp8(%x: f8E4M3FN) {
  // SM80: arith.constant 2.560000e+02 : f16
  // SM90: simt.inline_asm "cvt.rn.f16x2.e4m3x2 $0, $1;"
  // CHECK: arith.extf %{{.*}} : f16 to f32
  %y = tt.fp_to_fp %x : f8E4M3FN -> f32
  tt.return
}

// CHECK-LABEL: @toward_zero
tt.func @toward_zero(%x: f64) {
  // CHECK-NEXT: %[[SINGLE:.*]] = simt.inline_asm "cvt.rz.f32.f64
  // CHECK-NEXT: simt.inline_asm "cvt.rz.bf16.f32 $0, $1;"(%[[SINGLE]])
  %y = tt.fp_to_fp %x, rounding = rtz : f64 -> bf16
  tt.return
}

// CHECK-LABEL: @functions_compute_in_fp32
tt.func @functions_compute_in_fp32(%x: f16) {
  // CHECK-NEXT: arith.addf %{{.*}} : f16
  %sum = arith.addf %x, %x : f16
  // CHECK-NEXT: arith.extf
  // CHECK-NEXT: math.exp %{{.*}} : f32
  // CHECK-NEXT: arith.truncf
  %y = math.exp %x : f16
  tt.return
}

// CHECK-LABEL: @atomic_add
tt.func @atomic_add(%p: !tt.ptr<bf16>, %on: i1, %x: bf16) {
  // SM80: scf.while (%[[GUESS:.*]] = %
  // SM80: %[[SUM:.*]] = arith.addf %[[GUESS]]
  // SM80: simt.atomic_cas release, cta, %{{.*}}, %[[GUESS]], %[[SUM]] if
  // SM80: arith.cmpi ne, %{{.*}} : i16
  // SM90-NEXT: simt.atomic_rmw fadd
  %old = simt.atomic_rmw fadd, release, cta, %p, %x if %on : !tt.ptr<bf16>, bf16
  tt.return
}
