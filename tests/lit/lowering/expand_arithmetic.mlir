// RUN: kernelpad-opt %s --expand-arithmetic | FileCheck %s

// CHECK-LABEL: @safe_constants_need_no_guard
// CHECK-NOT: arith.select
tt.func @safe_constants_need_no_guard(%a: i32) {
  %three = arith.constant 3 : i32
  %q = arith.divsi %a, %three : i32
  %s = arith.shli %a, %three : i32
  tt.return
}

// CHECK-LABEL: @remainder
// CHECK-SAME: (%[[A:.*]]: i32, %[[B:.*]]: i32)
tt.func @remainder(%a: i32, %b: i32) {
  // CHECK: %[[BY_ZERO:.*]] = arith.cmpi eq, %[[B]], %c0
  // CHECK: %[[NOT_ZERO:.*]] = arith.select %[[BY_ZERO]], %c1{{.*}}, %[[B]]
  // CHECK: %[[BY_MINUS_ONE:.*]] = arith.cmpi eq, %[[B]], %c-1
  // CHECK: %[[SAFE:.*]] = arith.select %[[BY_MINUS_ONE]], %c1{{.*}}, %[[NOT_ZERO]]
  // CHECK: %[[R:.*]] = arith.remsi %[[A]], %[[SAFE]]
  // CHECK: arith.select %[[BY_ZERO]], %[[A]], %[[R]]
  %r = arith.remsi %a, %b : i32
  tt.return
}

// CHECK-LABEL: @shifts
tt.func @shifts(%a: i16, %b: i16) {
  // CHECK: %[[COUNT:.*]] = arith.minui %{{.*}}, %c15
  // CHECK: arith.shrsi %{{.*}}, %[[COUNT]]
  %r = arith.shrsi %a, %b : i16
  // CHECK: %[[SHIFTED:.*]] = arith.shli
  // CHECK: %[[TOO_FAR:.*]] = arith.cmpi ugt, %{{.*}}, %c15
  // CHECK: arith.select %[[TOO_FAR]], %c0{{.*}}, %[[SHIFTED]]
  %l = arith.shli %a, %b : i16
  tt.return
}

// CHECK-LABEL: @to_integers
tt.func @to_integers(%x: f32, %y: f64) {
  // CHECK: "cvt.rzi.s32.f32 $0, $1;"
  // CHECK: arith.minsi %{{.*}}, %c127
  // CHECK: arith.maxsi %{{.*}}, %c-128
  %a = arith.fptosi %x : f32 to i8
  // CHECK: "cvt.rzi.u64.f64 $0, $1;"
  // CHECK: arith.cmpf uno
  %b = arith.fptoui %y : f64 to i64
  tt.return
}

// CHECK-LABEL: @functions
tt.func @functions(%x: f32, %y: f64) {
  // CHECK: arith.constant 1.44269502
  // CHECK: "llvm.nvvm.ex2.approx.f"
  %0 = math.exp %x : f32
  // CHECK: "__nv_exp"
  %1 = math.exp %y : f64
  // CHECK: "llvm.nvvm.div.full"
  %2 = arith.divf %x, %x : f32
  // CHECK: "llvm.nvvm.div.rn.f"
  %3 = tt.precise_divf %x, %x : f32
  // CHECK: arith.divf %{{.*}} : f64
  %4 = arith.divf %y, %y : f64
  // CHECK: "__nv_fmodf"
  %5 = arith.remf %x, %x : f32
  tt.return
}
