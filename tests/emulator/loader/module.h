#pragma once

#include <map>
#include <string>

#include "emulator/machine/device_memory.h"
#include "emulator/machine/kernel.h"

namespace kp::emulator {

/// The newest PTX version that is known, times ten.
inline constexpr int kNewestPtx = 90;

/// Loaded PTX: its kernels, and its variables in device memory.
class Module {
 public:
  /// Throws if anything in any kernel is wrong or unknown.
  Module(std::string text, int device_architecture, DeviceMemory& memory);
  Module(const Module&) = delete;

  const Source& source() const { return source_; }
  /// Null if there is none.
  const Kernel* find_kernel(std::string_view name) const;
  /// Of a global or const variable.
  uint64_t address_of(const Variable& variable) const { return variables_.addresses.at(&variable); }

 private:
  /// Frees them even if the module's constructor throws.
  struct Variables {
    DeviceMemory& memory;
    std::map<const Variable*, uint64_t> addresses;

    ~Variables();
  };

  void allocate_variables();
  Bits initial_value(const Variable& variable, const Term& term) const;

  std::string text_;
  Source source_;
  Variables variables_;
  std::map<std::string_view, Kernel> kernels_;
};

}  // namespace kp::emulator
