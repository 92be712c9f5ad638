// RUN: kernelpad-opt %s --expand-launch-context | FileCheck %s

// CHECK-LABEL: @log
// CHECK-SAME: (%{{.*}}: f16, %[[CONTEXT:.*]]: i64)
tt.func @log(%x: f16) {
  // CHECK: %[[SIZE:.*]] = arith.constant 48 : i64
  // CHECK: arith.addi %[[CONTEXT]]
  // CHECK: simt.atomic_rmw add, relaxed, gpu, %{{.*}}, %[[SIZE]]
  // CHECK: %[[HAS_ROOM:.*]] = arith.cmpi ule
  // CHECK: simt.store %{{.*}}, %c3_i32 if %[[HAS_ROOM]]
  // CHECK-COUNT-3: tt.get_program_id
  %payload, %has_room = simt.log_reserve {site = 2 : i32, payload_bytes = 32} : !tt.ptr<i64>
  // CHECK: %[[WORD:.*]] = arith.extui %{{.*}} : i16 to i64
  %word = simt.log_word %x : f16
  // CHECK: simt.store %{{.*}}, %[[WORD]] if %[[HAS_ROOM]]
  simt.store %payload, %word if %has_room : !tt.ptr<i64>, i64
  tt.return
}

// CHECK-LABEL: @addresses
tt.func @addresses(%address: i64) {
  // CHECK: scf.while
  // CHECK: %[[P:.*]] = simt.reinterpret %{{.*}} : i64 -> !tt.ptr<f32>
  %p = tt.int_to_ptr %address : i64 -> !tt.ptr<f32>
  // CHECK: simt.reinterpret %[[P]]
  // CHECK: scf.for
  %back = tt.ptr_to_int %p : !tt.ptr<f32> -> i64
  tt.return
}

// CHECK-LABEL: @null_needs_no_table
// CHECK-NOT: simt.load
tt.func @null_needs_no_table() {
  %zero = arith.constant 0 : i64
  %null = tt.int_to_ptr %zero : i64 -> !tt.ptr<f32>
  tt.return
}
