#include "tensor/pointwise.h"

#include <cmath>
#include <optional>
#include <vector>

#include "simd/by_element.h"
#include "simd/libdevice.h"
#include "simd/scalar.h"
#include "tensor/dtype.h"
#include "tensor/loop_nest.h"
#include "tensor/plain_loops.h"
#include "tensor/reduce.h"

namespace kp::tensor {
namespace {

/// How an operation chooses its types, and what it checks.
enum Trait : uint16_t {
  kGivesFloat = 1 << 0,  ///< Integers become the default float.
  kGivesBool = 1 << 1,
  kRefusesBool = 1 << 2,
  kDivides = 1 << 3,      ///< An integer divisor of 0 is an error.
  kWidens = 1 << 4,       ///< Its loops are for 64-bit integers, fp32 and fp64 alone.
  kExactNumber = 1 << 5,  ///< A number is not first rounded to a narrow float.
  kSelects = 1 << 6,      ///< The first operand is a condition.
  kSteps = 1 << 7,  ///< It gives a neighbour in its own type, so a narrow float is not widened.
};

template <UnaryOp kOp>
simd::MapLoop unary(ScalarType type) {
  return simd::unary_loop(kOp, type);
}

template <UnaryOp kOp>
simd::MapLoop rounding(ScalarType type) {
  return is_float(type) ? simd::unary_loop(kOp, type) : simd::convert_loop(type, type);
}

template <BinaryOp kOp, BinaryOp kForBool = kOp>
simd::MapLoop binary(ScalarType type) {
  return simd::binary_loop(type == ScalarType::Bool ? kForBool : kOp, type);
}

template <CompareOp kOp>
simd::MapLoop compare(ScalarType type) {
  return simd::compare_loop(kOp, type);
}

simd::MapLoop selection(ScalarType type) { return simd::select_loop(byte_size(type)); }

}  // namespace

struct PointwiseOp {
  std::string_view name;
  int arity;
  unsigned traits;
  /// Null for the function of that name in libdevice.
  simd::MapLoop (*find_loop)(ScalarType);

  bool has(Trait trait) const { return (traits & trait) != 0; }
};

namespace {

using enum UnaryOp;
using enum BinaryOp;
using enum CompareOp;

constexpr unsigned kLibdevice = kGivesFloat | kWidens;

constexpr PointwiseOp kOps[] = {
    {"add", 2, 0, binary<Add, Or>},
    {"sub", 2, kRefusesBool, binary<Sub>},
    {"mul", 2, kExactNumber, binary<Mul, And>},
    {"div", 2, kGivesFloat | kExactNumber, binary<Div>},
    {"where", 3, kSelects, selection},
    {"eq", 2, kGivesBool, compare<Eq>},
    {"ne", 2, kGivesBool, compare<Ne>},
    {"lt", 2, kGivesBool, compare<Lt>},
    {"le", 2, kGivesBool, compare<Le>},
    {"gt", 2, kGivesBool, compare<Gt>},
    {"ge", 2, kGivesBool, compare<Ge>},
    {"floor_divide", 2, kDivides | kWidens | kExactNumber, floor_divide_loop},
    {"remainder", 2, kDivides | kWidens, remainder_loop},
    {"fmod", 2, kDivides, binary<Rem>},
    {"pow", 2, kWidens, power_loop},
    {"maximum", 2, 0, binary<MaxPropagateNan, Or>},
    {"minimum", 2, 0, binary<MinPropagateNan, And>},
    {"fmax", 2, 0, binary<Max, Or>},
    {"fmin", 2, 0, binary<Min, And>},
    {"bitwise_and", 2, 0, binary<And>},
    {"bitwise_or", 2, 0, binary<Or>},
    {"bitwise_xor", 2, 0, binary<Xor>},
    {"bitwise_left_shift", 2, kRefusesBool, binary<Shl>},
    {"bitwise_right_shift", 2, kRefusesBool, binary<Shr>},
    {"bitwise_not", 1, 0, unary<Not>},
    {"abs", 1, kRefusesBool, unary<Abs>},
    {"neg", 1, kRefusesBool, unary<Neg>},
    {"floor", 1, 0, rounding<Floor>},
    {"ceil", 1, 0, rounding<Ceil>},
    {"trunc", 1, 0, rounding<Trunc>},
    {"round", 1, 0, rounding<RoundEven>},
    {"sqrt", 1, kGivesFloat, unary<Sqrt>},
    {"rsqrt", 1, kGivesFloat, unary<Rsqrt>},
    {"exp", 1, kGivesFloat, unary<Exp>},
    {"exp2", 1, kGivesFloat, unary<Exp2>},
    {"log", 1, kGivesFloat, unary<Log>},
    {"log2", 1, kGivesFloat, unary<Log2>},
    {"sin", 1, kGivesFloat, unary<Sin>},
    {"cos", 1, kGivesFloat, unary<Cos>},
    {"tanh", 1, kGivesFloat, unary<Tanh>},
    {"erf", 1, kGivesFloat, unary<Erf>},
    {"sigmoid", 1, kGivesFloat, unary<Sigmoid>},
    {"tan", 1, kLibdevice},
    {"asin", 1, kLibdevice},
    {"acos", 1, kLibdevice},
    {"atan", 1, kLibdevice},
    {"sinh", 1, kLibdevice},
    {"cosh", 1, kLibdevice},
    {"asinh", 1, kLibdevice},
    {"acosh", 1, kLibdevice},
    {"atanh", 1, kLibdevice},
    {"expm1", 1, kLibdevice},
    {"log1p", 1, kLibdevice},
    {"log10", 1, kLibdevice},
    {"erfc", 1, kLibdevice},
    {"erfinv", 1, kLibdevice},
    {"lgamma", 1, kLibdevice},
    {"atan2", 2, kLibdevice},
    {"hypot", 2, kLibdevice},
    {"copysign", 2, kLibdevice},
    {"nextafter", 2, kLibdevice | kSteps},
};

const simd::LibdeviceFunction* find_in_libdevice(std::string_view name, ScalarType type) {
  return simd::find_libdevice_symbol(
      kp::format("__nv_{}{}", name, type == ScalarType::F32 ? "f" : ""));
}

/// For the floats of two bytes, whose step would be lost in the rounding of a wider one.
Bits next_after(ScalarType type, Bits from, Bits toward) {
  constexpr Bits kSign = 0x8000;
  const double a = simd::scalar::to_double(type, from);
  const double b = simd::scalar::to_double(type, toward);
  if (std::isnan(a)) return from;
  if (std::isnan(b) || a == b) return toward;
  if (a == 0) return (toward & kSign) | 1;
  return (a < b) == (a > 0) ? from + 1 : from - 1;
}

void map_by_element(ScalarType type, const Tensor& out, std::span<const MapSource> sources,
                    FunctionRef<Bits(const Bits*)> compute) {
  const auto arity = static_cast<int>(sources.size());
  map([&](const auto& block) { simd::run_by_element(block, arity, type, type, compute); }, type,
      out, sources);
}

bool is_single(const Operand& operand) {
  return operand.tensor == nullptr || operand.tensor->rank() == 0;
}

/// One call of an operation, with its types, shape and device worked out.
class Application {
 public:
  Application(const PointwiseOp& op, std::span<const Operand> operands)
      : op_(op), operands_(operands) {
    common_ = result_type(operands.subspan(op.has(kSelects) ? 1 : 0));
    if (op.has(kGivesFloat)) common_ = as_float(common_);
    for (const Operand& operand : operands) {
      if (operand.tensor != nullptr) include(*operand.tensor);
    }
    check_types();
  }

  Tensor allocate_result() const {
    std::array<Dims, 3> strides;
    size_t count = 0;
    bool all_contiguous = true;
    for (const Operand& operand : operands_) {
      if (is_single(operand)) continue;
      all_contiguous = all_contiguous && operand.tensor->is_contiguous();
      strides[count++] = broadcast_strides(*operand.tensor, shape_);
    }
    const Dims order = order_by_strides(shape_, {strides.data(), all_contiguous ? 0 : count});
    return Tensor::allocate(shape_, dense_strides(shape_, order), result(),
                            placed_ != nullptr ? placed_->device() : Device::Cpu);
  }

  void check_output(const Tensor& out) const {
    if (placed_ != nullptr) check_same_device(out, *placed_);
    check_fits(out, shape_, result());
  }

  void run(const Tensor& out) const {
    const bool steps = op_.has(kSteps) && byte_size(common_) == 2;
    const ScalarType type = steps ? common_ : loop_type();
    std::array<MapSource, 3> storage;
    const std::span sources(storage.data(), operands_.size());
    for (size_t i = 0; i < sources.size(); ++i) sources[i] = source(i, type);
    if (op_.has(kDivides) && is_integer(type)) check_divisor(sources[1].operand);

    if (op_.name == "pow" && run_simple_power(out, sources[0], operands_[1])) return;
    if (steps) {
      return map_by_element(type, out, sources,
                            [&](const Bits* x) { return next_after(type, x[0], x[1]); });
    }

    const ScalarType written = op_.has(kGivesBool) ? ScalarType::Bool : type;
    const auto* function = op_.find_loop == nullptr ? find_in_libdevice(op_.name, type) : nullptr;
    if (function != nullptr && function->loop == nullptr) {
      return map_by_element(type, out, sources,
                            [&](const Bits* x) { return function->evaluate(x); });
    }
    const simd::MapLoop loop = function != nullptr        ? function->loop()
                               : op_.find_loop != nullptr ? op_.find_loop(type)
                                                          : nullptr;
    if (loop == nullptr) throw not_implemented_for(op_.name, common_);
    map(loop, written, out, sources);
  }

 private:
  ScalarType result() const { return op_.has(kGivesBool) ? ScalarType::Bool : common_; }

  void include(const Tensor& tensor) {
    shape_ = broadcast_shapes(shape_, tensor.shape);
    // A 0-dim tensor on the CPU mixes with any device.
    if (tensor.rank() == 0 && tensor.device() == Device::Cpu) return;
    if (placed_ != nullptr) check_same_device(*placed_, tensor);
    placed_ = &tensor;
  }

  void check_types() const {
    if (op_.has(kSelects) && operands_[0].type() != ScalarType::Bool &&
        operands_[0].type() != ScalarType::U8) {
      throw error("RuntimeError",
                  "where expected condition to be a boolean tensor, but got a tensor with dtype {}",
                  message_name(operands_[0].type()));
    }
    const auto is_bool = [](const Operand& operand) { return operand.type() == ScalarType::Bool; };
    const bool subtracts_bool =
        op_.name == "sub" && std::any_of(operands_.begin(), operands_.end(), is_bool);
    if (subtracts_bool || (op_.has(kRefusesBool) && common_ == ScalarType::Bool)) {
      throw not_implemented_for(op_.name, ScalarType::Bool)
          .help("invert a mask with `~`, or convert it with `.int()`");
    }
  }

  bool keeps_exact(size_t index) const {
    return op_.has(kExactNumber) && is_float(common_) && is_single(operands_[index]) &&
           operands_[index].type() != common_;
  }

  ScalarType loop_type() const {
    if (op_.has(kWidens) && is_integer(common_)) {
      return common_ == ScalarType::U64 ? common_ : ScalarType::I64;
    }
    const bool widen = op_.has(kWidens) || (op_.arity == 2 && (keeps_exact(0) || keeps_exact(1)));
    return widen ? working_type(common_) : common_;
  }

  MapSource source(size_t index, ScalarType type) const {
    const Operand& operand = operands_[index];
    if (op_.has(kSelects) && index == 0) return {operand, ScalarType::Bool};
    if (!is_single(operand)) return {operand, type};
    const Scalar value = operand.tensor != nullptr ? item(*operand.tensor) : operand.scalar;
    return {keeps_exact(index) ? value : value.cast(common_), type};
  }

  /// The commonest exponents have vector loops. Gives whether this is one of them.
  static bool run_simple_power(const Tensor& out, const MapSource& base, const Operand& exponent) {
    if (exponent.tensor != nullptr) return false;
    const double power = exponent.scalar.to_double();
    if (power < 0 && is_integer(base.type)) {
      throw Error("RuntimeError", "Integers to negative integer powers are not allowed.");
    }
    const MapSource twice[] = {base, base};
    if (power == 2) {
      map(simd::binary_loop(Mul, base.type), base.type, out, twice);
    } else if (power == 0.5 || power == -0.5) {
      map(simd::unary_loop(power > 0 ? Sqrt : Rsqrt, base.type), base.type, out, {&base, 1});
    } else {
      return false;
    }
    return true;
  }

  static void check_divisor(const Operand& divisor) {
    if (divisor.tensor != nullptr ? !all_nonzero(*divisor.tensor) : divisor.scalar.bits == 0) {
      throw Error("RuntimeError", "ZeroDivisionError");
    }
  }

  const PointwiseOp& op_;
  std::span<const Operand> operands_;
  ScalarType common_;
  Dims shape_;
  /// An operand that decides the device.
  const Tensor* placed_ = nullptr;
};

}  // namespace

std::span<const PointwiseOp* const> pointwise_ops() {
  static const std::vector<const PointwiseOp*> ops = [] {
    std::vector<const PointwiseOp*> all;
    for (const PointwiseOp& op : kOps) all.push_back(&op);
    return all;
  }();
  return ops;
}

const PointwiseOp& pointwise_op(std::string_view name) {
  for (const PointwiseOp& op : kOps) {
    if (op.name == name) return op;
  }
  throw unsupported(kp::format("the element-wise operation `{}`", name));
}

std::string_view name_of(const PointwiseOp& op) { return op.name; }
int arity_of(const PointwiseOp& op) { return op.arity; }

Tensor apply(const PointwiseOp& op, std::span<const Operand> operands) {
  const Application application(op, operands);
  Tensor out = application.allocate_result();
  application.run(out);
  return out;
}

void apply_into(const Tensor& out, const PointwiseOp& op, std::span<const Operand> operands) {
  const Application application(op, operands);
  application.check_output(out);
  application.run(out);
}

void check_fits(const Tensor& out, const Dims& shape, ScalarType type) {
  if (const Dims whole = broadcast_shapes(out.shape, shape); whole != out.shape) {
    throw error("RuntimeError", "output with shape {} doesn't match the broadcast shape {}",
                out.shape.str(), whole.str());
  }
  if (category_of(type) > category_of(out.type)) {
    throw error("RuntimeError", "result type {} can't be cast to the desired output type {}",
                message_name(type), message_name(out.type));
  }
}

ScalarType result_type(std::span<const Operand> operands) {
  enum Rank : uint8_t { kTensor, kZeroDim, kNumber };
  std::optional<ScalarType> by_rank[3];
  for (const Operand& operand : operands) {
    const Rank rank = operand.tensor == nullptr ? kNumber : is_single(operand) ? kZeroDim : kTensor;
    ScalarType type = operand.type();
    if (rank == kNumber && is_float(type)) type = default_float();
    by_rank[rank] = promote_types(by_rank[rank].value_or(type), type);
  }
  std::optional<ScalarType> result;
  for (const auto& type : by_rank) {
    if (type && (!result || category_of(*type) > category_of(*result))) result = type;
  }
  return result.value_or(default_float());
}

}  // namespace kp::tensor
