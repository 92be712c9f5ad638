#pragma once

#include <cstring>
#include <memory>
#include <vector>

#include "ir/builder.h"
#include "ir/verifier.h"
#include "support/allocation.h"
#include "vm/launch.h"

namespace kp::vm::testing {

inline constexpr ir::ElementType kInt32{ScalarType::I32};

/// Memory that a kernel can be pointed at.
template <typename T>
class Buffer {
 public:
  explicit Buffer(const std::vector<T>& values)
      : allocation_(values.size() * sizeof(T), Allocation::Fill::Zero) {
    std::memcpy(allocation_.data(), values.data(), allocation_.size());
  }

  Address address() { return allocation_.address(); }
  std::vector<T> values() const {
    const auto* first = reinterpret_cast<const T*>(allocation_.data());
    return {first, first + allocation_.size() / sizeof(T)};
  }

 private:
  Allocation allocation_;
};

struct RecordingConsole : Console {
  void write(Stream /*stream*/, std::string_view text) override { output += text; }
  void report(const Diagnostic& diagnostic) override { reports.push_back(diagnostic); }

  std::string output;
  std::vector<Diagnostic> reports;
};

inline ir::ValueId integer(ir::Builder& b, int64_t value, const ir::Shape& shape = {},
                           ScalarType type = ScalarType::I32) {
  return b.constant({{type}, shape}, wrap_bits(value, type));
}

inline std::shared_ptr<const ir::Kernel> finish(ir::Builder& builder) {
  auto kernel = std::make_shared<ir::Kernel>(std::move(builder).finish());
  ir::verify(*kernel);
  return kernel;
}

}  // namespace kp::vm::testing
