// RUN: kernelpad-opt %s --expand-inline-asm --split-input-file --verify-diagnostics

tt.func @k(%x: i32) {
  // expected-note @+3 {{in the PTX statement}}
  // expected-note @+2 {{cannot branch, reach memory}}
  // expected-error @+1 {{the PTX instruction `ld.global.b32`}}
  %y = simt.inline_asm "ld.global.b32 $0, [$1];"(%x) {constraints = "=r,r", pack = 1 : i32} : (i32) -> i32
  tt.return
}

// -----

tt.func @k(%x: i64) {
  // expected-note @+2 {{gives 16 bits}}
  // expected-error @+1 {{too few}}
  %y = simt.inline_asm "mov.b32 $0, $1;"(%x) {constraints = "=r,r", pack = 1 : i32} : (i64) -> i32
  tt.return
}
