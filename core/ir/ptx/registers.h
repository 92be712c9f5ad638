#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ir/ptx/value.h"

namespace kp::ir::ptx {

/// The predicate in which `.cc` leaves a carry. No name in PTX has a space.
inline constexpr char kCarryFlag[] = "carry flag";

/// The registers in scope, each with the IR value that it holds by now.
class Registers {
 public:
  explicit Registers(Builder& builder) : builder_(builder) {}

  Builder& builder() const { return builder_; }

  void open_scope() { scopes_.emplace_back(); }
  void close_scope() { scopes_.pop_back(); }
  size_t depth() const { return scopes_.size(); }
  /// A predicate has a width of 1.
  void declare(const std::string& name, int width);

  int width_of(const std::string& name) { return find(name).width; }
  /// In the type that was last written. One that never was holds zero.
  Value read(const std::string& name);
  /// `value` has the register's width.
  void write(const std::string& name, Value value) { find(name).value = value; }

  /// Puts lanes of one width side by side, the first in the lowest bits.
  Value join(const Lanes& lanes);
  /// The `count` lowest lanes of `type`. What `join` made is taken apart at no cost.
  Lanes split(Value whole, ScalarType type, int count);

 private:
  struct Register {
    int width;
    std::optional<Value> value;
  };

  Register& find(const std::string& name);
  Error undeclared(const std::string& name) const;

  Builder& builder_;
  std::vector<std::map<std::string, Register>> scopes_;
  std::map<ValueId, Lanes> joined_;
  size_t declared_ = 0;
};

}  // namespace kp::ir::ptx
