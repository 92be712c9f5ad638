#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace kp::syntax {

/// Memory that is handed out piece by piece and freed all at once. It runs no destructors.
class Arena {
 public:
  template <typename T>
  T* make() {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocate(sizeof(T))) T{};
  }

  template <typename T>
  std::span<const T> copy(const std::vector<T>& items) {
    static_assert(std::is_trivially_copyable_v<T>);
    return {static_cast<const T*>(copy_bytes(items.data(), items.size() * sizeof(T))),
            items.size()};
  }

  std::string_view copy(std::string_view text) {
    return {static_cast<const char*>(copy_bytes(text.data(), text.size())), text.size()};
  }

 private:
  void* allocate(size_t size);
  const void* copy_bytes(const void* bytes, size_t size);

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::byte* next_ = nullptr;
  size_t room_ = 0;
};

}  // namespace kp::syntax
