// Scripts ask for huge lists and tensors all the time. They must be refused quickly, and in the way
// that a full machine refuses them, rather than end the fuzzer.

#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#if __has_feature(address_sanitizer)

// sanitizer_options.cpp caps each block. Past the cap, ASan's own `new` aborts instead of throwing.

void* operator new(size_t size, std::align_val_t alignment) {
  void* block = nullptr;
  const size_t boundary = std::max(static_cast<size_t>(alignment), sizeof block);
  if (posix_memalign(&block, boundary, size) != 0) throw std::bad_alloc();
  return block;
}

void* operator new(size_t size) {
  void* block = std::malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void* operator new[](size_t size) { return operator new(size); }

#else

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  constexpr rlim_t kMostBytes = rlim_t{768} << 20;
  const rlimit limit{kMostBytes, kMostBytes};
  return setrlimit(RLIMIT_DATA, &limit);
}

#endif
