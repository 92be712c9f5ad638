// RUN: kernelpad-opt %s --cse --loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: @loads_merge_until_a_write
tt.func @loads_merge_until_a_write(%p: !tt.ptr<i32>) {
  // CHECK-NEXT: %[[A:.*]] = tt.load
  %a = tt.load %p : !tt.ptr<i32>
  %b = tt.load %p : !tt.ptr<i32>
  // CHECK-NEXT: tt.atomic_cas {{.*}}, %[[A]], %[[A]]
  %old = tt.atomic_cas acq_rel, gpu, %p, %a, %b : (!tt.ptr<i32>, i32, i32) -> i32
  // CHECK-NEXT: %[[C:.*]] = tt.load
  %c = tt.load %p : !tt.ptr<i32>
  // CHECK-NEXT: tt.load {{.*}}isVolatile
  %unused = tt.load %p {isVolatile = true} : !tt.ptr<i32>
  // CHECK-NEXT: tt.store %{{.*}}, %[[C]]
  tt.store %p, %c : !tt.ptr<i32>
  tt.return
}

// CHECK-LABEL: @a_shuffle_stays_in_its_loop
tt.func @a_shuffle_stays_in_its_loop(%p: !tt.ptr<i32>, %n: i32) {
  // CHECK-NEXT: simt.thread_id
  // CHECK-NEXT: scf.for
  // CHECK-NEXT: simt.shuffle
  scf.for %i = %n to %n step %n : i32 {
    %id = simt.thread_id
    %other = simt.shuffle xor %id, %n : i32
    tt.store %p, %other : !tt.ptr<i32>
  }
  tt.return
}
