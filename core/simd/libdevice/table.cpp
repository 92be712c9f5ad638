// The table of libdevice functions. Signatures are read off C++ functions, and an fp32 function
// is its fp64 twin rounded, unless it is listed by itself.

#include <math.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <deque>
#include <numbers>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "simd/element.h"
#include "simd/libdevice.h"
#include "simd/libdevice/directed_rounding.h"
#include "simd/libdevice/special_functions.h"
#include "simd/scalar.h"

namespace kp::simd {
namespace {

using directed::Mode;
using LoopFinder = MapLoop (*)();

template <typename T>
constexpr ScalarType type_of() {
  using enum ScalarType;
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? F32 : F64;
  if (std::is_signed_v<T>) return sizeof(T) == 4 ? I32 : I64;
  return sizeof(T) == 4 ? U32 : U64;
}

/// Describes `kFunction`, with `Real` in the place of each `double`.
template <auto kFunction, typename Real>
struct Signature;

template <typename Result, typename... Args, Result (*kFunction)(Args...), typename Real>
struct Signature<kFunction, Real> {
  template <typename T>
  using Seen = std::conditional_t<std::is_same_v<T, double>, Real, T>;

  static Bits evaluate(const Bits* arguments) {
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return to_bits(
          static_cast<Seen<Result>>(kFunction(from_bits<Seen<Args>>(arguments[kIndex])...)));
    }(std::index_sequence_for<Args...>());
  }

  static constexpr LibdeviceFunction kEntry{.arity = sizeof...(Args),
                                            .parameters = {type_of<Seen<Args>>()...},
                                            .result = type_of<Seen<Result>>(),
                                            .evaluate = evaluate};
};

class Table {
 public:
  Table();

  std::vector<LibdeviceFunction> functions;

 private:
  /// A name or symbol, in pieces.
  using Text = std::array<std::string_view, 3>;

  std::string_view keep(std::string_view prefix, const Text& text) {
    std::string& kept = texts_.emplace_back(prefix);
    for (const std::string_view piece : text) kept += piece;
    return kept;
  }

  [[gnu::noinline]] void insert(const LibdeviceFunction& entry, const Text& name,
                                const Text& symbol, LoopFinder loop) {
    LibdeviceFunction& function = functions.emplace_back(entry);
    function.name = keep("", name);
    function.symbol = keep("__nv_", symbol[0].empty() ? name : symbol);
    function.loop = loop;
  }

  /// One overload. Its symbol is its name, unless given.
  template <auto kFunction, typename Real = double>
  void add(const Text& name, const Text& symbol = {}, LoopFinder loop = nullptr) {
    insert(Signature<+kFunction, Real>::kEntry, name, symbol, loop);
  }

  /// The overloads `namef` for fp32 and `name` for fp64.
  template <auto kFunction>
  void add_real(std::string_view name) {
    add<kFunction, float>({name}, {name, "f"});
    add<kFunction>({name});
  }

  template <double (*kFunction)(double)>
  void add_unary(std::string_view name) {
    add_real<kFunction>(name);
  }

  template <double (*kFunction)(double, double)>
  void add_binary(std::string_view name) {
    add_real<kFunction>(name);
  }

  /// An overload that is one of the element-wise operations, and so has a vector loop.
  template <UnaryOp kOp, typename T>
  void add_op(const Text& name, const Text& symbol = {}) {
    add<[](T x) { return from_bits<T>(scalar::unary(kOp, type_of<T>(), to_bits(x))); }>(
        name, symbol, [] { return unary_loop(kOp, type_of<T>()); });
  }

  template <UnaryOp kOp>
  void add_real_op(std::string_view name, std::string_view symbol = {}) {
    add_op<kOp, float>({name}, {symbol.empty() ? name : symbol, "f"});
    add_op<kOp, double>({name}, {symbol});
  }

  void add_bit_functions();
  void add_reinterpretations();
  void add_element_ops();
  void add_elementary_functions();
  void add_special_functions();
  void add_float_inspection();
  template <Mode kMode, typename T>
  void add_directed_arithmetic(std::string_view mode);
  template <Mode kMode, typename T>
  void add_directed_conversions(std::string_view mode);
  template <Mode kMode>
  void add_directed(std::string_view mode);

  std::deque<std::string> texts_;
};

template <typename T>
T reverse_bits(T x) {
  std::make_unsigned_t<T> reversed = 0;
  for (size_t i = 0; i < sizeof(T) * CHAR_BIT; ++i) reversed = reversed << 1 | ((x >> i) & 1);
  return static_cast<T>(reversed);
}

int32_t permute_bytes(int32_t low, int32_t high, int32_t selectors) {
  const Bits bytes = to_bits(high) << 32 | to_bits(low);
  uint32_t result = 0;
  for (int i = 0; i < 4; ++i) result |= ((bytes >> 8 * ((selectors >> 4 * i) & 7)) & 0xFF) << 8 * i;
  return static_cast<int32_t>(result);
}

template <typename T>
T multiply_high(T a, T b) {
  const Bits high = scalar::binary(BinaryOp::MulHigh, type_of<T>(), to_bits(a), to_bits(b));
  return from_bits<T>(high - (std::cmp_less(a, 0) ? to_bits(b) : 0) -
                      (std::cmp_less(b, 0) ? to_bits(a) : 0));
}

template <typename T>
T multiply_24_bits(T a, T b) {
  return static_cast<T>(int64_t{static_cast<T>(a << 8) >> 8} * (static_cast<T>(b << 8) >> 8));
}

template <typename T>
T add_distance(T a, T b, uint32_t c) {
  return static_cast<T>(std::abs(int64_t{a} - b) + c);
}

template <typename T, int kRoundsUp>
T average(T a, T b) {
  return static_cast<T>((int64_t{a} + b + kRoundsUp) >> 1);
}

template <typename T>
int32_t leading_zeros(T x) {
  return std::countl_zero(std::make_unsigned_t<T>(x));
}

template <typename T>
int32_t count_ones(T x) {
  return std::popcount(std::make_unsigned_t<T>(x));
}

template <typename T>
int32_t first_one(T x) {
  return x == 0 ? 0 : std::countr_zero(std::make_unsigned_t<T>(x)) + 1;
}

void Table::add_bit_functions() {
  add<leading_zeros<int32_t>>({"clz"});
  add<leading_zeros<int64_t>>({"clz"}, {"clzll"});
  add<count_ones<int32_t>>({"popc"});
  add<count_ones<int64_t>>({"popc"}, {"popcll"});
  add<first_one<int32_t>>({"ffs"});
  add<first_one<int64_t>>({"ffs"}, {"ffsll"});
  add<reverse_bits<int32_t>>({"brev"});
  add<reverse_bits<int64_t>>({"brev"}, {"brevll"});
  add<permute_bytes>({"byte_perm"});
  add<multiply_high<int32_t>>({"mulhi"});
  add<multiply_high<uint32_t>>({"mulhi"}, {"umulhi"});
  add<multiply_high<int64_t>>({"mulhi"}, {"mul64hi"});
  add<multiply_high<uint64_t>>({"mulhi"}, {"umul64hi"});
  add<multiply_24_bits<int32_t>>({"mul24"});
  add<multiply_24_bits<uint32_t>>({"mul24"}, {"umul24"});
  add<add_distance<int32_t>>({"sad"});
  add<add_distance<uint32_t>>({"sad"}, {"usad"});
  add<average<int32_t, 0>>({"hadd"});
  add<average<uint32_t, 0>>({"hadd"}, {"uhadd"});
  add<average<int32_t, 1>>({"rhadd"});
  add<average<uint32_t, 1>>({"rhadd"}, {"urhadd"});
}

template <typename From, typename To>
To reinterpret(From x) {
  return from_bits<To>(to_bits(x));
}

void Table::add_reinterpretations() {
  add<reinterpret<int32_t, float>>({"int_as_float"});
  add<reinterpret<uint32_t, float>>({"uint_as_float"});
  add<reinterpret<float, int32_t>>({"float_as_int"});
  add<reinterpret<float, int32_t>>({"float_as_uint"});
  add<reinterpret<int64_t, double>>({"longlong_as_double"});
  add<reinterpret<double, int64_t>>({"double_as_longlong"});
  add<reinterpret<double, int32_t>>({"double2loint"});
  add<[](double x) { return from_bits<int32_t>(to_bits(x) >> 32); }>({"double2hiint"});
  add<[](int32_t high, int32_t low) {
    return from_bits<double>(to_bits(high) << 32 | to_bits(low));
  }>({"hiloint2double"});
}

template <BinaryOp kOp, typename T>
MapLoop find_binary_loop() {
  return binary_loop(kOp, type_of<T>());
}

template <typename T>
MapLoop find_fma_loop() {
  return fma_loop(type_of<T>());
}

template <typename T>
T fused(T a, T b, T c) {
  return from_bits<T>(scalar::fma(type_of<T>(), to_bits(a), to_bits(b), to_bits(c)));
}

void Table::add_element_ops() {
  using enum UnaryOp;
  add_op<Abs, int32_t>({"abs"});
  add_op<Abs, int64_t>({"abs"}, {"llabs"});
  add_real_op<Abs>("abs", "fabs");
  add_real_op<Floor>("floor");
  add_real_op<Ceil>("ceil");
  add_real_op<Trunc>("trunc");
  add_real_op<RoundEven>("rint");
  add_real_op<RoundEven>("nearbyint");
  add_real_op<Sqrt>("sqrt");
  add_real_op<Rsqrt>("rsqrt");
  add_real_op<Exp>("exp");
  add_real_op<Exp2>("exp2");
  add_real_op<Log>("log");
  add_real_op<Log2>("log2");
  add_real_op<Sin>("sin");
  add_real_op<Cos>("cos");
  add_real_op<Tanh>("tanh");
  add_real_op<Erf>("erf");
  add_op<Exp, float>({"fast_expf"});
  add_op<Log, float>({"fast_logf"});
  add_op<Log2, float>({"fast_log2f"});
  add_op<Sin, float>({"fast_sinf"});
  add_op<Cos, float>({"fast_cosf"});
  add<[](float a, float b) { return a / b; }>({"fast_dividef"}, {"fast_fdividef"},
                                              find_binary_loop<BinaryOp::Div, float>);
  add<fused<float>>({"fma"}, {"fmaf"}, find_fma_loop<float>);
  add<fused<double>>({"fma"}, {}, find_fma_loop<double>);
}

double power_of_ten(double x) { return std::pow(10.0, x); }
double integer_power(double x, int32_t n) { return std::pow(x, static_cast<double>(n)); }
double scale(double x, int32_t n) { return std::ldexp(x, n); }
double norm3(double a, double b, double c) { return std::hypot(std::hypot(a, b), c); }
double norm4(double a, double b, double c, double d) { return std::hypot(norm3(a, b, c), d); }

void Table::add_elementary_functions() {
  add_unary<std::tan>("tan");
  add_unary<std::asin>("asin");
  add_unary<std::acos>("acos");
  add_unary<std::atan>("atan");
  add_unary<std::sinh>("sinh");
  add_unary<std::cosh>("cosh");
  add_unary<std::asinh>("asinh");
  add_unary<std::acosh>("acosh");
  add_unary<std::atanh>("atanh");
  add_unary<std::expm1>("expm1");
  add_unary<power_of_ten>("exp10");
  add_unary<std::log10>("log10");
  add_unary<std::log1p>("log1p");
  add_unary<std::cbrt>("cbrt");
  add_unary<special::sin_pi>("sinpi");
  add_unary<special::cos_pi>("cospi");
  add_binary<std::atan2>("atan2");
  add_binary<std::hypot>("hypot");
  add_binary<std::fmod>("fmod");
  add_binary<std::remainder>("remainder");
  add_binary<std::fdim>("fdim");
  add<integer_power, float>({"pow"}, {"powif"});
  add<integer_power>({"pow"}, {"powi"});
  add_binary<std::pow>("pow");
  add_real<scale>("ldexp");
  add_real<scale>("scalbn");
  add_real<norm3>("norm3d");
  add_real<norm4>("norm4d");
  add_real<[](double x) { return 1 / std::cbrt(x); }>("rcbrt");
  add_real<[](double a, double b) { return 1 / std::hypot(a, b); }>("rhypot");
  add_real<[](double a, double b, double c) { return 1 / norm3(a, b, c); }>("rnorm3d");
  add_real<[](double a, double b, double c, double d) { return 1 / norm4(a, b, c, d); }>("rnorm4d");
  add<[](double x) { return std::tan(x); }, float>({"fast_tanf"});
  add<[](double x) { return std::log10(x); }, float>({"fast_log10f"});
  add<[](double a, double b) { return std::exp2(b * std::log2(a)); }, float>({"fast_powf"});
  add<power_of_ten, float>({"fast_exp10f"});
  add<[](double x) { return 1 / std::sqrt(x); }, float>({"rsqrt_rn"}, {"frsqrt_rn"});
  // Only the upper 32 bits of the operand count, and only those of the result are set.
  add<[](double x) {
    constexpr Bits kUpper = ~Bits{0} << 32;
    return from_bits<double>(to_bits(1 / from_bits<double>(to_bits(x) & kUpper)) & kUpper);
  }>({"rcp64h"});
}

void Table::add_special_functions() {
  using std::numbers::sqrt2;
  add_unary<std::erfc>("erfc");
  add_unary<special::scaled_erfc>("erfcx");
  add_unary<special::inverse_erf>("erfinv");
  add_unary<special::inverse_erfc>("erfcinv");
  add_real<[](double x) { return std::erfc(-x / sqrt2) / 2; }>("normcdf");
  add_real<[](double p) { return 0 - sqrt2 * special::inverse_erfc(2 * p); }>("normcdfinv");
  add_unary<std::lgamma>("lgamma");
  add_unary<std::tgamma>("tgamma");
  add_unary<j0>("j0");
  add_unary<j1>("j1");
  add_unary<y0>("y0");
  add_unary<y1>("y1");
  add_real<[](int32_t n, double x) { return n < 0 ? NAN : jn(n, x); }>("jn");
  add_real<[](int32_t n, double x) { return n < 0 ? NAN : yn(n, x); }>("yn");
  add_real<[](double x) { return special::bessel_i(0, x); }>("cyl_bessel_i0");
  add_real<[](double x) { return special::bessel_i(1, x); }>("cyl_bessel_i1");
}

/// Saturates. As in Triton, the result is signed even where `To` is not.
template <typename To>
std::make_signed_t<To> to_integer(double whole) {
  return from_bits<std::make_signed_t<To>>(scalar::from_double(type_of<To>(), whole));
}

int32_t is_nan(double x) { return std::isnan(x); }
int32_t is_infinite(double x) { return std::isinf(x); }
int32_t is_finite(double x) { return std::isfinite(x); }
int32_t has_sign_bit(double x) { return std::signbit(x); }

void Table::add_float_inspection() {
  add<is_nan, float>({"isnan"}, {"isnanf"});
  add<is_nan>({"isnan"}, {"isnand"});
  add<is_infinite, float>({"isinf"}, {"isinff"});
  add<is_infinite>({"isinf"}, {"isinfd"});
  add<is_finite, float>({"finitef"});
  add<is_finite>({"isfinited"});
  add<has_sign_bit, float>({"signbit"}, {"signbitf"});
  add<has_sign_bit>({"signbit"}, {"signbitd"});
  add_binary<std::copysign>("copysign");
  add<[](float a, float b) { return std::nextafter(a, b); }>({"nextafter"}, {"nextafterf"});
  add<[](double a, double b) { return std::nextafter(a, b); }>({"nextafter"});
  add_unary<std::logb>("logb");
  add_real<[](double x) -> int32_t { return x == 0 || std::isnan(x) ? INT_MIN : std::ilogb(x); }>(
      "ilogb");
  add_unary<std::round>("round");
  add_real<[](double x) { return to_integer<int64_t>(std::round(x)); }>("llround");
  add_real<[](double x) { return to_integer<int64_t>(std::nearbyint(x)); }>("llrint");
  add<[](float x) { return x > 0 ? std::min(x, 1.0F) : 0.0F; }>({"saturatef"});
}

template <Mode kMode, typename T>
void Table::add_directed_arithmetic(std::string_view mode) {
  using Exact = directed::Arithmetic<T>;
  using enum BinaryOp;
  constexpr bool kSingle = std::is_same_v<T, float>;
  const std::string_view size = kSingle ? "f" : "d";
  const auto if_nearest = [](LoopFinder loop) { return kMode == Mode::Nearest ? loop : nullptr; };
  add<[](T a, T b) { return Exact::add(kMode, a, b); }>({"add", mode}, {size, "add", mode},
                                                        if_nearest(find_binary_loop<Add, T>));
  add<[](T a, T b) { return Exact::add(kMode, a, -b); }>({"sub", mode}, {size, "sub", mode},
                                                         if_nearest(find_binary_loop<Sub, T>));
  add<[](T a, T b) { return Exact::multiply(kMode, a, b); }>({"mul", mode}, {size, "mul", mode},
                                                             if_nearest(find_binary_loop<Mul, T>));
  add<[](T a, T b) { return Exact::divide(kMode, a, b); }>({"div", mode}, {size, "div", mode},
                                                           if_nearest(find_binary_loop<Div, T>));
  add<[](T a) { return Exact::divide(kMode, 1, a); }>({"rcp", mode}, {size, "rcp", mode});
  add<[](T a) { return Exact::sqrt(kMode, a); }>(
      {"sqrt", mode}, {size, "sqrt", mode},
      if_nearest([] { return unary_loop(UnaryOp::Sqrt, type_of<T>()); }));
  add<[](T a, T b, T c) { return Exact::fma(kMode, a, b, c); }>(
      {"fma", mode}, {kSingle ? "fmaf" : "fma", mode}, if_nearest(find_fma_loop<T>));
}

template <Mode kMode, typename To>
std::make_signed_t<To> round_to_integer(double x) {
  return to_integer<To>(directed::to_whole_number(kMode, x));
}

template <Mode kMode, typename From, typename To>
To round_integer(From x) {
  using Exact = directed::Arithmetic<To>;
  return std::is_signed_v<From> ? Exact::from_signed(kMode, x) : Exact::from_unsigned(kMode, x);
}

template <Mode kMode, typename T>
void Table::add_directed_conversions(std::string_view mode) {
  constexpr bool kSingle = std::is_same_v<T, float>;
  const std::string_view type = kSingle ? "float" : "double";
  add<round_to_integer<kMode, int32_t>, T>({type, "2int", mode});
  add<round_to_integer<kMode, uint32_t>, T>({type, "2uint", mode});
  add<round_to_integer<kMode, int64_t>, T>({type, "2ll", mode});
  add<round_to_integer<kMode, uint64_t>, T>({type, "2ull", mode});
  add<round_integer<kMode, int64_t, T>>({"ll2", type, mode});
  add<round_integer<kMode, uint64_t, T>>({"ull2", type, mode});
  if constexpr (kSingle || kMode == Mode::Nearest) {
    add<round_integer<kMode, int32_t, T>>({"int2", type, mode});
    add<round_integer<kMode, uint32_t, T>>({"uint2", type, mode});
  }
}

template <Mode kMode>
void Table::add_directed(std::string_view mode) {
  add_directed_arithmetic<kMode, float>(mode);
  add_directed_arithmetic<kMode, double>(mode);
  add_directed_conversions<kMode, float>(mode);
  add_directed_conversions<kMode, double>(mode);
  add<[](double x) { return directed::Arithmetic<float>::from_double(kMode, x); }>(
      {"double2float", mode});
}

Table::Table() {
  add_bit_functions();
  add_reinterpretations();
  add_element_ops();
  add_elementary_functions();
  add_special_functions();
  add_float_inspection();
  add_directed<Mode::Nearest>("_rn");
  add_directed<Mode::TowardZero>("_rz");
  add_directed<Mode::Down>("_rd");
  add_directed<Mode::Up>("_ru");
}

}  // namespace

std::span<const LibdeviceFunction> libdevice_functions() {
  static const Table table;
  return table.functions;
}

const LibdeviceFunction* find_libdevice_symbol(std::string_view symbol) {
  for (const LibdeviceFunction& function : libdevice_functions()) {
    if (function.symbol == symbol) return &function;
  }
  return nullptr;
}

}  // namespace kp::simd
