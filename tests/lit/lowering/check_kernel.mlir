// RUN: kernelpad-opt %s --check-kernel --split-input-file --verify-diagnostics

// expected-error @+1 {{must hold one tt.func}}
module {}

// -----

// expected-error @+1 {{num_warps must be a power of two up to 32, not 3}}
module attributes {kernelpad.num_warps = 3 : i32} {
  tt.func @k() { tt.return }
}

// -----

// expected-error @+1 {{malformed attribute: tt.divisibility}}
tt.func @k(%n: i32 {tt.divisibility = 0 : i32}) { tt.return }

// -----

// expected-error @+1 {{region of several blocks}}
tt.func @k() {
  tt.return
^second:
  tt.return
}

// -----

tt.func @k(%x: f32) {
  // expected-error @+1 {{is not part of TTIR}}
  %y = math.tan %x : f32
  tt.return
}

// -----

tt.func @k() {
  // expected-error @+1 {{is not part of TTIR}}
  simt.barrier
  tt.return
}

// -----

tt.func @k() {
  // expected-error @+1 {{has the type 'index'}}
  %y = arith.constant 0 : index
  tt.return
}

// -----

tt.func @k() {
  // expected-error @+1 {{powers of two}}
  %y = arith.constant dense<0> : tensor<3xi32>
  tt.return
}

// -----

tt.func @k() {
  // expected-error @+1 {{no encoding}}
  %y = arith.constant dense<0> : tensor<4xi32, "layout">
  tt.return
}

// -----

tt.func @k() {
  // expected-error @+1 {{a tile filled with one}}
  %y = arith.constant dense<[1, 2]> : tensor<2xi32>
  tt.return
}

// -----

tt.func @k(%x: i32) {
  // expected-error @+1 {{malformed attribute: tt.contiguity}}
  %y = tt.splat %x {tt.contiguity = dense<1> : tensor<1xi32>} : i32 -> tensor<4x4xi32>
  tt.return
}

// -----

tt.func @k(%x: i1) {
  // expected-error @+1 {{malformed attribute: kernelpad.site}}
  tt.assert %x, "" {kernelpad.site = 7 : i32} : i1
  tt.return
}

// -----

tt.func @k(%x: f32) {
  // expected-error @+1 {{libdevice has no function llvm.trap}}
  %y = tt.extern_elementwise %x {libname = "", libpath = "", pure = true, symbol = "llvm.trap"} : (f32) -> f32
  tt.return
}

// -----

tt.func @k(%x: f64) {
  // expected-error @+1 {{__nv_tanf has the type (f32) -> f32, not (f64) -> f64}}
  %y = tt.extern_elementwise %x {libname = "", libpath = "", pure = true, symbol = "__nv_tanf"} : (f64) -> f64
  tt.return
}
