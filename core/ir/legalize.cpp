#include "ir/legalize.h"

#include <bit>
#include <optional>
#include <utility>

#include "ir/builder.h"
#include "ir/fp8_arithmetic.h"
#include "support/number_formats.h"

namespace kp::ir {
namespace {

ScalarType unsigned_of_width(ScalarType type) {
  constexpr ScalarType kTypes[] = {ScalarType::U8, ScalarType::U16, ScalarType::U32,
                                   ScalarType::U64};
  return kTypes[std::countr_zero(byte_size(type))];
}

/// Each `lower_*` gives the values that stand for an op's results, or nothing to keep the op.
class Legalizer {
 public:
  explicit Legalizer(Kernel kernel)
      : builder_(std::move(kernel)), replacements_(builder_.kernel().values.size()) {}

  Kernel run() && {
    rewrite(builder_.kernel().body);
    return std::move(builder_).finish();
  }

 private:
  using Lowered = std::optional<ValueId>;

  void rewrite(Region& region) {
    std::vector<Op> ops = std::exchange(region.ops, {});
    builder_.append_to(region, [&] {
      for (Op& op : ops) rewrite(std::move(op));
    });
    replace(region.yields);
  }

  void rewrite(Op op) {
    replace(op.operands);
    for (Region& region : op.regions) rewrite(region);
    builder_.set_location(op.location);
    const Values lowered = lower(op);
    for (size_t i = 0; i < lowered.size(); ++i) {
      replacements_[index_of(op.results[i])] = lowered[i];
      std::string& name = builder_.info(lowered[i]).name;
      if (name.empty()) name = builder_.info(op.results[i]).name;
    }
    if (lowered.empty()) builder_.region().ops.push_back(std::move(op));
  }

  void replace(Values& values) const {
    for (ValueId& value : values) value = replacements_[index_of(value)].value_or(value);
  }

  Values lower(Op& op) {
    if (op.kind == OpKind::Split) return lower_split(op.operands[0]);
    if (op.kind == OpKind::Map) return lower_map(op);
    if (op.kind == OpKind::Load || op.kind == OpKind::Store) return lower_access(op);
    const Lowered result = op.results.size() == 1 ? lower_single(op) : Lowered();
    return result ? Values{*result} : Values{};
  }

  Lowered lower_single(Op& op) {
    const Type result = builder_.type(op.results[0]);
    Values& in = op.operands;
    switch (op.kind) {
      case OpKind::Constant:
        if (!result.element.is_pointer()) return {};
        return builder_.bitcast(
            builder_.constant({{ScalarType::I64}, result.shape}, op.get<ConstantAttr>().bits),
            result.element);
      case OpKind::Unary: return lower_unary(op.get<UnaryAttr>(), in[0]);
      case OpKind::Binary: return lower_binary(op.get<BinaryAttr>(), in[0], in[1]);
      case OpKind::Fma: return lower_fma(in[0], in[1], in[2]);
      case OpKind::Compare:
        if (!is_fp8(scalar_of(in[0]))) return {};
        return builder_.compare(op.get<CompareAttr>().op, to_fp32(in[0]), to_fp32(in[1]));
      case OpKind::Convert:
        return lower_convert(in[0], result.element.scalar, op.get<ConvertAttr>().rounding);
      case OpKind::AddPointer:
      case OpKind::Gather:
        // TTIR reads every offset as signed.
        if (is_unsigned_integer(scalar_of(in[1]))) in[1] = convert(in[1], ScalarType::I64);
        return {};
      case OpKind::Dot:
        if (is_ttir_type(scalar_of(in[0])) && is_ttir_type(scalar_of(in[1]))) return {};
        for (const int side : {0, 1}) in[side] = convert(in[side], ScalarType::F16);
        return {};
      case OpKind::ExpandDims:
      case OpKind::Reshape:
        if (!is_scalar(in[0])) return {};
        return result.is_scalar() ? in[0] : builder_.splat(in[0], result.shape);
      case OpKind::Transpose: return is_scalar(in[0]) ? in[0] : Lowered();
      case OpKind::Join:
        if (!is_scalar(in[0])) return {};
        return builder_.reshape(builder_.join(as_row(in[0]), as_row(in[1])), result.shape);
      case OpKind::Concat:
        // `tt.cat` is free to reorder.
        return builder_.reshape(builder_.transpose(builder_.join(in[0], in[1]), {1, 0}),
                                result.shape);
      default: return {};
    }
  }

  Lowered lower_unary(UnaryAttr attribute, ValueId a) {
    const ScalarType type = scalar_of(a);
    const Bits sign = Bits{1} << (bit_width(type) - 1);
    switch (attribute.op) {
      case UnaryOp::Not: return builder_.binary({BinaryOp::Xor}, a, filled_like(a, ~Bits{0}));
      case UnaryOp::Neg:
        if (is_float(type)) return on_bits(BinaryOp::Xor, a, sign);
        return builder_.binary({BinaryOp::Sub}, filled_like(a, 0), a);
      case UnaryOp::Abs:
        if (is_fp8(type)) return on_bits(BinaryOp::And, a, sign - 1);
        return is_unsigned_integer(type) ? a : Lowered();
      default: break;
    }
    if (!is_narrow_float(type)) return lower_math(attribute.op, a);
    const ValueId wide = to_fp32(a);
    const Lowered lowered = lower_math(attribute.op, wide);
    return convert(lowered ? *lowered : builder_.unary(attribute, wide), type);
  }

  Lowered lower_math(UnaryOp op, ValueId a) {
    const ScalarType type = scalar_of(a);
    const bool single = type == ScalarType::F32;
    const auto libdevice = [&](std::string_view name) {
      return builder_.call_extern(kp::format("__nv_{}{}", name, single ? "f" : ""), {a}, type);
    };
    if (op == UnaryOp::Trunc) return libdevice("trunc");
    if (op == UnaryOp::RoundEven) return libdevice("rint");
    if (op == UnaryOp::Tanh) return libdevice("tanh");
    if (op != UnaryOp::Sigmoid) return {};
    const ValueId one =
        filled_like(a, single ? std::bit_cast<uint32_t>(1.0F) : std::bit_cast<Bits>(1.0));
    const ValueId negated = builder_.binary({BinaryOp::Sub}, filled_like(a, 0), a);
    const ValueId decay = builder_.unary({UnaryOp::Exp}, negated);
    return builder_.binary({BinaryOp::Div}, one, builder_.binary({BinaryOp::Add}, one, decay));
  }

  Lowered lower_binary(BinaryAttr attribute, ValueId a, ValueId b) {
    const ScalarType type = scalar_of(a);
    const bool divides = attribute.op == BinaryOp::Div || attribute.op == BinaryOp::Rem;
    if (is_fp8(type) || (is_narrow_float(type) && divides)) {
      return convert(builder_.binary(attribute, to_fp32(a), to_fp32(b)), type);
    }
    if (attribute.op != BinaryOp::MulHigh || bit_width(type) >= 32) return {};
    const auto widen = [&](ValueId value) {
      return convert(convert(value, unsigned_of_width(type)), ScalarType::U32);
    };
    const ValueId product = builder_.binary({BinaryOp::Mul}, widen(a), widen(b));
    return convert(builder_.binary({BinaryOp::Shr}, product, filled_like(product, bit_width(type))),
                   type);
  }

  Lowered lower_fma(ValueId a, ValueId b, ValueId c) {
    const ScalarType type = scalar_of(a);
    if (is_integer(type)) {
      return builder_.binary({BinaryOp::Add}, builder_.binary({BinaryOp::Mul}, a, b), c);
    }
    if (!is_fp8(type)) return {};
    return convert(builder_.fma(to_fp32(a), to_fp32(b), to_fp32(c)), type);
  }

  Lowered lower_convert(ValueId a, ScalarType to, Rounding rounding) {
    const ScalarType from = scalar_of(a);
    if (from == to) return a;
    if (to == ScalarType::Bool) {
      const ValueId number = is_fp8(from) ? to_fp32(a) : a;
      return builder_.compare(CompareOp::Ne, number, filled_like(number, 0));
    }
    const bool truncates = rounding == Rounding::TowardZero;
    if (from == ScalarType::F32) {
      if (is_ttir_type(to) && !(is_fp8(to) && truncates)) return {};
      return encode_fp8(builder_, a, to, rounding);
    }
    if (from == ScalarType::F64 && to == ScalarType::F32 && truncates) {
      return builder_.call_extern("__nv_double2float_rz", {a}, to);
    }
    if (to == ScalarType::F32) return is_ttir_type(from) ? Lowered() : decode_fp8(builder_, a);
    if (is_direct(from, to, truncates)) return {};
    return convert(convert(a, ScalarType::F32, rounding), to, rounding);
  }

  /// Whether one op converts between two types, neither of which is fp32.
  static bool is_direct(ScalarType from, ScalarType to, bool truncates) {
    if (is_fp8(from)) return is_ttir_type(from) && to == ScalarType::F16;
    if (is_fp8(to)) return is_ttir_type(to) && from == ScalarType::F16 && !truncates;
    if (from == ScalarType::BF16 || to == ScalarType::BF16) return false;
    return !(truncates && is_float(from) && to == ScalarType::F16);
  }

  Values lower_split(ValueId pair) {
    if (builder_.type(pair).shape.rank() > 1) return {};
    return as_scalars(builder_.split(builder_.reshape(pair, {1, 2})));
  }

  /// Triton moves pointers to and from memory only as integers.
  Values lower_access(Op& op) {
    const ElementType pointee = builder_.type(op.operands[0]).element.pointee();
    if (!pointee.is_pointer()) return {};
    const ElementType word{ScalarType::I64};
    op.operands[0] = builder_.bitcast(op.operands[0], word.pointer());
    for (ValueId& operand : std::span(op.operands).subspan(1)) {
      if (builder_.type(operand).element == pointee) operand = builder_.bitcast(operand, word);
    }
    if (op.results.empty()) return {};
    const ValueId words = builder_.load(op.operands[0], {}, {}, op.get<AccessAttr>());
    builder_.region().ops.back().operands = op.operands;
    return {builder_.bitcast(words, pointee)};
  }

  /// `tt.map_elementwise` takes only tiles.
  Values lower_map(Op& op) {
    if (!op.get<MapAttr>().assembly.empty() || !is_scalar(op.results[0])) return {};
    for (ValueId& operand : op.operands) operand = as_row(operand);
    return as_scalars(builder_.map(op.get<MapAttr>(), op.operands, std::move(op.regions[0])));
  }

  ValueId convert(ValueId a, ScalarType to, Rounding rounding = Rounding::NearestEven) {
    const Lowered lowered = lower_convert(a, to, rounding);
    return lowered ? *lowered : builder_.convert(a, to, rounding);
  }

  ValueId on_bits(BinaryOp op, ValueId a, Bits constant) {
    const ValueId bits = builder_.bitcast(a, {unsigned_of_width(scalar_of(a))});
    return builder_.bitcast(builder_.binary({op}, bits, filled_like(bits, constant)),
                            {scalar_of(a)});
  }

  Values as_scalars(Values rows) {
    for (ValueId& row : rows) row = builder_.reshape(row, {});
    return rows;
  }

  ValueId as_row(ValueId scalar) { return builder_.splat(scalar, {1}); }
  ValueId to_fp32(ValueId a) { return convert(a, ScalarType::F32); }
  ValueId filled_like(ValueId a, Bits bits) { return builder_.constant(builder_.type(a), bits); }
  ScalarType scalar_of(ValueId a) const { return builder_.type(a).element.scalar; }
  bool is_scalar(ValueId a) const { return builder_.type(a).is_scalar(); }

  Builder builder_;
  std::vector<std::optional<ValueId>> replacements_;
};

}  // namespace

Kernel legalize_for_ttir(Kernel kernel) { return Legalizer(std::move(kernel)).run(); }

}  // namespace kp::ir
