#include "ir/ttir_names.h"

#include <bit>
#include <cmath>

#include "ir/legalize.h"
#include "support/number_formats.h"

namespace kp::ir::ttir {
namespace {

std::string spell(ElementType element) {
  // Triton cannot compile pointers to pointers.
  if (element.indirection > 1) return "!tt.ptr<i64>";
  if (element.is_pointer()) return kp::format("!tt.ptr<{}>", spell(element.pointee()));
  const ScalarType type = element.scalar;
  if (is_integer(type) || !is_ttir_type(type)) return kp::format("i{}", bit_width(type));
  if (is_fp8(type)) return type == ScalarType::F8E5 ? "f8E5M2" : "f8E4M3FN";
  return type == ScalarType::BF16 ? "bf16" : kp::format("f{}", bit_width(type));
}

/// MLIR wants a point in every decimal float.
std::string with_point(std::string digits) {
  if (digits.find('.') == std::string::npos) {
    digits.insert(std::min(digits.find('e'), digits.size()), ".0");
  }
  return digits;
}

std::string element_literal(ScalarType type, Bits bits) {
  if (type == ScalarType::Bool) return bits != 0 ? "true" : "false";
  if (is_integer(type) || !is_ttir_type(type)) return kp::format("{}", integer_value(bits, type));
  const bool is_wide = type == ScalarType::F64;
  const double value =
      is_wide ? std::bit_cast<double>(bits) : decode_float(float_format(type), bits);
  if (std::isfinite(value)) {
    return with_point(is_wide ? kp::format("{}", value)
                              : kp::format("{}", static_cast<float>(value)));
  }
  return kp::format("0x{:0{}X}", bits, 2 * byte_size(type));
}

std::string_view by_kind(ScalarType type, std::string_view for_float, std::string_view for_signed,
                         std::string_view for_unsigned) {
  if (is_float(type)) return for_float;
  return is_signed_integer(type) ? for_signed : for_unsigned;
}

}  // namespace

std::string spell(const Type& type) {
  if (type.is_scalar()) return spell(type.element);
  return kp::format("tensor<{}x{}>", join(type.shape, "x"), spell(type.element));
}

std::string literal(const Type& type, Bits bits) {
  std::string element = element_literal(type.element.scalar, bits);
  if (!type.is_scalar()) return kp::format("dense<{}> : {}", element, spell(type));
  return type.element.scalar == ScalarType::Bool ? element : element + " : " + spell(type);
}

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const unsigned char byte : text) {
    if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\') {
      result += kp::format("\\{:02X}", byte);
    } else {
      result += static_cast<char>(byte);
    }
  }
  return result + '"';
}

std::string_view mnemonic(UnaryAttr attribute, ScalarType type) {
  switch (attribute.op) {
    case UnaryOp::Abs: return is_float(type) ? "math.absf" : "math.absi";
    case UnaryOp::Floor: return "math.floor";
    case UnaryOp::Ceil: return "math.ceil";
    case UnaryOp::Sqrt:
      return attribute.precise && type == ScalarType::F32 ? "tt.precise_sqrt" : "math.sqrt";
    case UnaryOp::Rsqrt: return "math.rsqrt";
    case UnaryOp::Exp: return "math.exp";
    case UnaryOp::Exp2: return "math.exp2";
    case UnaryOp::Log: return "math.log";
    case UnaryOp::Log2: return "math.log2";
    case UnaryOp::Sin: return "math.sin";
    case UnaryOp::Cos: return "math.cos";
    case UnaryOp::Erf: return "math.erf";
    default: throw Error("InvalidIR", "TTIR has no such unary op");
  }
}

std::string_view mnemonic(BinaryAttr attribute, ScalarType type) {
  switch (attribute.op) {
    case BinaryOp::Add: return is_float(type) ? "arith.addf" : "arith.addi";
    case BinaryOp::Sub: return is_float(type) ? "arith.subf" : "arith.subi";
    case BinaryOp::Mul: return is_float(type) ? "arith.mulf" : "arith.muli";
    case BinaryOp::Div:
      if (attribute.precise && type == ScalarType::F32) return "tt.precise_divf";
      return by_kind(type, "arith.divf", "arith.divsi", "arith.divui");
    case BinaryOp::Rem: return by_kind(type, "arith.remf", "arith.remsi", "arith.remui");
    case BinaryOp::Min: return by_kind(type, "arith.minnumf", "arith.minsi", "arith.minui");
    case BinaryOp::Max: return by_kind(type, "arith.maxnumf", "arith.maxsi", "arith.maxui");
    case BinaryOp::MinPropagateNan:
      return is_float(type) ? "arith.minimumf" : mnemonic(BinaryAttr{BinaryOp::Min}, type);
    case BinaryOp::MaxPropagateNan:
      return is_float(type) ? "arith.maximumf" : mnemonic(BinaryAttr{BinaryOp::Max}, type);
    case BinaryOp::And: return "arith.andi";
    case BinaryOp::Or: return "arith.ori";
    case BinaryOp::Xor: return "arith.xori";
    case BinaryOp::Shl: return "arith.shli";
    case BinaryOp::Shr: return is_signed_integer(type) ? "arith.shrsi" : "arith.shrui";
    case BinaryOp::MulHigh: return "tt.mulhiui";
  }
  return {};
}

std::string mnemonic(CompareOp op, ScalarType type) {
  constexpr std::string_view kRelations[] = {"eq", "ne", "lt", "le", "gt", "ge"};
  const std::string_view prefix = op > CompareOp::Ne
                                      ? by_kind(type, "o", "s", "u")
                                      : by_kind(type, op == CompareOp::Ne ? "u" : "o", "", "");
  return kp::format("arith.cmp{} {}{},", is_float(type) ? 'f' : 'i', prefix,
                    kRelations[static_cast<int>(op)]);
}

std::string_view conversion_mnemonic(ScalarType from, ScalarType to, Rounding rounding) {
  const bool narrows = bit_width(to) < bit_width(from);
  if (is_integer(to)) {
    if (is_float(from)) return is_signed_integer(to) ? "arith.fptosi" : "arith.fptoui";
    if (narrows) return "arith.trunci";
    return is_signed_integer(from) ? "arith.extsi" : "arith.extui";
  }
  if (is_integer(from)) return is_signed_integer(from) ? "arith.sitofp" : "arith.uitofp";
  if (is_fp8(from) || is_fp8(to) || (narrows && rounding == Rounding::TowardZero)) {
    return "tt.fp_to_fp";
  }
  return narrows ? "arith.truncf" : "arith.extf";
}

std::string_view bitcast_mnemonic(ElementType from, ElementType to) {
  if (from.is_pointer() == to.is_pointer()) return "tt.bitcast";
  return from.is_pointer() ? "tt.ptr_to_int" : "tt.int_to_ptr";
}

std::string_view keyword(AtomicAttr::Update update, ScalarType type) {
  switch (update) {
    case AtomicAttr::Update::Exchange: return "exch";
    case AtomicAttr::Update::Add: return is_float(type) ? "fadd" : "add";
    case AtomicAttr::Update::Min: return is_signed_integer(type) ? "min" : "umin";
    case AtomicAttr::Update::Max: return is_signed_integer(type) ? "max" : "umax";
    case AtomicAttr::Update::And: return "and";
    case AtomicAttr::Update::Or: return "or";
    case AtomicAttr::Update::Xor: return "xor";
  }
  return {};
}

std::string_view keyword(AtomicAttr::Order order) {
  constexpr std::string_view kKeywords[] = {"relaxed", "acquire", "release", "acq_rel"};
  return kKeywords[static_cast<int>(order)];
}

std::string_view keyword(AtomicAttr::Scope scope) {
  constexpr std::string_view kKeywords[] = {"gpu", "cta", "sys"};
  return kKeywords[static_cast<int>(scope)];
}

std::string_view keyword(DotAttr::Precision precision) {
  constexpr std::string_view kKeywords[] = {"tf32", "tf32x3", "ieee"};
  return kKeywords[static_cast<int>(precision)];
}

}  // namespace kp::ir::ttir
