// Built in, so that a fuzzer that is run by hand behaves as it does under run.py.

// A request for too much memory gives null, as it does without a sanitizer, so that the guards
// against it are what is tested. memory_cap.cpp takes what `new` gives from `malloc`.
extern "C" const char* __asan_default_options() {
  return "allocator_may_return_null=1:max_allocation_size_mb=64:quarantine_size_mb=64:"
         "malloc_context_size=8:handle_abort=1:alloc_dealloc_mismatch=0";
}

extern "C" const char* __ubsan_default_options() { return "halt_on_error=1:print_stacktrace=1"; }
