#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/scalar_type.h"

namespace kp::ir::ptx {

struct Operand {
  enum class Kind : uint8_t {
    Register,
    Integer,
    /// A decimal fraction, or `0d` and the bits of an fp64.
    Double,
    /// `0f` and the bits of an fp32.
    Single,
    /// `{a, b}`, lowest bits first.
    Vector,
    /// `p|q`.
    Pair,
  };

  Kind kind = Kind::Register;
  /// Of a register: such as "tmp", "$0", or "_" for one that is thrown away.
  std::string name;
  bool negated = false;
  Bits bits = 0;
  std::vector<Operand> members;
};

/// Reads PTX text a piece at a time. Everything that finds something else throws.
class Parser {
 public:
  explicit Parser(std::string_view text);

  bool at_end() const { return rest_.empty(); }
  /// The text from here to the next semicolon, for messages.
  std::string statement() const;

  bool accept(std::string_view symbol);
  void expect(std::string_view symbol);
  /// A name, with any dotted parts: "tmp", ".reg", "cvt.rn.f16.f32".
  std::string_view word();
  Bits integer();
  Operand operand();
  /// Reads up to and past the semicolon.
  std::vector<Operand> operands();
  void skip_statement();

 private:
  [[noreturn]] void fail(std::string_view expected) const;
  void advance(size_t count);
  std::string_view take_while(bool (*belongs)(char));
  Operand single_operand();
  std::optional<Operand> float_literal();
  Bits expression(int lowest_precedence, int depth);

  std::string_view rest_;
};

}  // namespace kp::ir::ptx
