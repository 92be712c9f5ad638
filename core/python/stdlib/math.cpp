#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "python/builtins/arithmetic.h"
#include "python/stdlib/modules.h"

namespace kp::py {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

Error domain_error() { return error("ValueError", "math domain error"); }

/// Why a function gives an infinity for finite arguments.
enum class Infinity : uint8_t { Pole, Overflow };

double checked(double result, Infinity cause, std::initializer_list<double> arguments) {
  if (std::isfinite(result)) return result;
  const auto any = [&](auto test) { return std::any_of(arguments.begin(), arguments.end(), test); };
  if (std::isnan(result) && !any([](double x) { return std::isnan(x); })) throw domain_error();
  if (any([](double x) { return !std::isfinite(x); })) return result;
  throw cause == Infinity::Pole ? domain_error() : error("OverflowError", "math range error");
}

struct UnaryFunction {
  const char* declaration;
  double (*compute)(double);
  Infinity infinity = Infinity::Overflow;
};

const UnaryFunction kUnaryFunctions[] = {
    {"sqrt(x, /)", ::sqrt},
    {"cbrt(x, /)", ::cbrt},
    {"exp(x, /)", ::exp},
    {"exp2(x, /)", ::exp2},
    {"expm1(x, /)", ::expm1},
    {"log1p(x, /)", ::log1p, Infinity::Pole},
    {"sin(x, /)", ::sin},
    {"cos(x, /)", ::cos},
    {"tan(x, /)", ::tan},
    {"asin(x, /)", ::asin},
    {"acos(x, /)", ::acos},
    {"atan(x, /)", ::atan},
    {"sinh(x, /)", ::sinh},
    {"cosh(x, /)", ::cosh},
    {"tanh(x, /)", ::tanh},
    {"asinh(x, /)", ::asinh},
    {"acosh(x, /)", ::acosh},
    {"atanh(x, /)", ::atanh, Infinity::Pole},
    {"erf(x, /)", ::erf},
    {"erfc(x, /)", ::erfc},
    {"fabs(x, /)", ::fabs},
    {"gamma(x, /)", [](double x) { return x == 0 ? std::nan("") : std::tgamma(x); }},
    {"lgamma(x, /)", ::lgamma, Infinity::Pole},
    {"degrees(x, /)", [](double x) { return x * (180 / std::numbers::pi); }},
    {"radians(x, /)", [](double x) { return x * (std::numbers::pi / 180); }},
};

struct BinaryFunction {
  const char* declaration;
  double (*compute)(double, double);
};

const BinaryFunction kBinaryFunctions[] = {
    {"pow(x, y, /)", ::pow},
    {"atan2(y, x, /)", ::atan2},
    {"fmod(x, y, /)", ::fmod},
    {"copysign(x, y, /)", ::copysign},
    {"remainder(x, y, /)", ::remainder},
};

/// Takes integers too large for a float as well.
double logarithm(const Value& number, double (*log)(double)) {
  constexpr int kLargestExponent = std::numeric_limits<double>::max_exponent - 1;
  if (is_big_int(number) && integer_sign(number) > 0 && bit_length(number) > kLargestExponent) {
    const int64_t exponent = bit_length(number);
    const double fraction =
        as_double(binary_op(BinaryOperator::TrueDiv, number, shift_left(1, exponent)));
    return log(fraction) + log(2) * static_cast<double>(exponent);
  }
  const double x = as_double(number);
  return checked(log(x), Infinity::Pole, {x});
}

Value to_whole(const Value& number, Name method, double (*round)(double)) {
  if (!number.is_float()) {
    if (Value whole = call_special(number, method)) return whole;
  }
  return integer_from_double(round(as_double(number)));
}

/// Keeps the sum exactly, as partial sums whose bits do not overlap (Shewchuk's method).
class ExactSum {
 public:
  void add(double term) {
    if (!std::isfinite(term)) {
      if (std::isinf(term) && non_finite_ == -term) throw error("ValueError", "-inf + inf in fsum");
      non_finite_ += term;
      return;
    }
    size_t kept = 0;
    for (double partial : partials_) {
      if (std::abs(term) < std::abs(partial)) std::swap(term, partial);
      const double high = term + partial;
      if (const double low = partial - (high - term); low != 0) partials_[kept++] = low;
      term = high;
    }
    if (!std::isfinite(term)) throw error("OverflowError", "intermediate overflow in fsum");
    partials_.resize(kept);
    partials_.push_back(term);
  }

  double total() const {
    if (non_finite_ != 0) return non_finite_;
    double sum = 0;
    for (size_t i = partials_.size(); i-- > 0;) {
      const double high = sum + partials_[i];
      const double low = partials_[i] - (high - sum);
      sum = high;
      if (low == 0) continue;
      // What looked like a tie is none if the next partial pulls the same way.
      const bool pulls = i > 0 && (low < 0) == (partials_[i - 1] < 0);
      return pulls && (high + 2 * low) - high == 2 * low ? high + 2 * low : high;
    }
    return sum;
  }

 private:
  std::vector<double> partials_;
  double non_finite_ = 0;
};

double vector_length(const std::vector<double>& coordinates) {
  double largest = 0;
  for (const double x : coordinates) largest = std::fmax(largest, std::abs(x));
  if (largest == kInfinity) return largest;
  const int exponent = largest == 0 ? 0 : std::ilogb(largest);
  ExactSum squares;
  const auto add_product = [&](double a, double b) {
    squares.add(a * b);
    squares.add(std::fma(a, b, -(a * b)));
  };
  for (const double x : coordinates)
    add_product(std::ldexp(x, -exponent), std::ldexp(x, -exponent));
  const double root = std::sqrt(squares.total());
  if (!(root > 0)) return root;
  add_product(root, -root);
  return std::ldexp(root + squares.total() / (2 * root), exponent);
}

void for_each_pair(const Value& first, const Value& second,
                   FunctionRef<void(const Value&, const Value&)> action) {
  const std::vector<Value> left = to_vector(first);
  const std::vector<Value> right = to_vector(second);
  if (left.size() != right.size())
    throw error("ValueError", "both inputs must have the same length");
  for (size_t i = 0; i < left.size(); ++i) action(left[i], right[i]);
}

Value sum_of_products(Arg first, Arg second) {
  Value total = 0;
  std::optional<CompensatedSum> floats;
  for_each_pair(first, second, [&](const Value& a, const Value& b) {
    const Value product = multiply(a, b);
    if (!product.is_float()) {
      total = add(total, product);
      return;
    }
    if (!floats) floats.emplace();
    floats->add(product.float_value());
    if (std::isfinite(product.float_value()))
      floats->add(std::fma(as_double(a), as_double(b), -product.float_value()));
  });
  return floats ? add(total, floats->total()) : total;
}

bool is_close(double a, double b, double relative, double absolute) {
  if (relative < 0 || absolute < 0) throw error("ValueError", "tolerances must be non-negative");
  if (a == b || std::isinf(a) || std::isinf(b)) return a == b;
  return std::abs(a - b) <= std::max(relative * std::max(std::abs(a), std::abs(b)), absolute);
}

double unit_in_last_place(double x) {
  const double size = std::abs(x);
  if (!std::isfinite(size)) return size;
  const double above = std::nextafter(size, kInfinity);
  return std::isinf(above) ? size - std::nextafter(size, 0.0) : above - size;
}

void define_elementary_functions(Namespace& module) {
  for (const UnaryFunction& f : kUnaryFunctions) {
    module.def(f.declaration, [&f](double x) { return checked(f.compute(x), f.infinity, {x}); });
  }
  for (const BinaryFunction& f : kBinaryFunctions) {
    module.def(f.declaration, [&f](double x, double y) {
      return checked(f.compute(x, y), x == 0 ? Infinity::Pole : Infinity::Overflow, {x, y});
    });
  }
  module.def("log(x, base=?, /)", [](Arg x, Arg base) {
    const Value natural = logarithm(x, ::log);
    return base ? binary_op(BinaryOperator::TrueDiv, natural, logarithm(base, ::log)) : natural;
  });
  module.def("log2(x, /)", [](Arg x) { return logarithm(x, ::log2); });
  module.def("log10(x, /)", [](Arg x) { return logarithm(x, ::log10); });
  module.def("fma(x, y, z, /)", [](double x, double y, double z) {
    return checked(std::fma(x, y, z), Infinity::Overflow, {x, y, z});
  });
}

void define_representation_functions(Namespace& module) {
  module.def("floor(x, /)", [](Arg x) { return to_whole(x, "__floor__"_n, ::floor); });
  module.def("ceil(x, /)", [](Arg x) { return to_whole(x, "__ceil__"_n, ::ceil); });
  module.def("trunc(x, /)", [](Arg x) { return to_whole(x, "__trunc__"_n, ::trunc); });
  module.def("isnan(x, /)", [](double x) { return std::isnan(x); });
  module.def("isinf(x, /)", [](double x) { return std::isinf(x); });
  module.def("isfinite(x, /)", [](double x) { return std::isfinite(x); });
  module.def("isclose(a, b, *, rel_tol=1e-9, abs_tol=0.0)", is_close);
  module.def("ulp(x, /)", unit_in_last_place);
  module.def("nextafter(x, y, /)", [](double x, double y) { return std::nextafter(x, y); });
  module.def("ldexp(x, i, /)", [](double x, int64_t exponent) {
    return checked(
        std::ldexp(x, static_cast<int>(std::clamp<int64_t>(exponent, INT16_MIN, INT16_MAX))),
        Infinity::Overflow, {x});
  });
  module.def("frexp(x, /)", [](double x) {
    int exponent = 0;
    const double fraction = std::frexp(x, &exponent);
    return Tuple::of({fraction, std::isfinite(x) ? exponent : 0});
  });
  module.def("modf(x, /)", [](double x) {
    double whole = 0;
    const double fraction = std::modf(x, &whole);
    return Tuple::of({fraction, whole});
  });
}

void define_sequence_functions(Namespace& module) {
  module.def("fsum(iterable, /)", [](Arg terms) {
    ExactSum sum;
    iterate(terms, [&](const Value& term) { sum.add(as_double(term)); });
    return sum.total();
  });
  module.def("prod(iterable, /, *, start=1)", [](Arg factors, Arg start) {
    Value product = start;
    iterate(factors, [&](const Value& factor) { product = multiply(product, factor); });
    return product;
  });
  module.def("sumprod(p, q, /)", sum_of_products);
  module.def("hypot(*coordinates)", [](Tuple& given) {
    std::vector<double> coordinates;
    for (const Value& x : given.items()) coordinates.push_back(as_double(x));
    return vector_length(coordinates);
  });
  module.def("dist(p, q, /)", [](Arg p, Arg q) {
    std::vector<double> differences;
    for_each_pair(p, q, [&](const Value& a, const Value& b) {
      differences.push_back(as_double(a) - as_double(b));
    });
    return vector_length(differences);
  });
}

}  // namespace

void define_math(Namespace& module) {
  module.set("pi", std::numbers::pi);
  module.set("tau", 2 * std::numbers::pi);
  module.set("e", std::numbers::e);
  module.set("inf", kInfinity);
  module.set("nan", std::numeric_limits<double>::quiet_NaN());
  define_elementary_functions(module);
  define_representation_functions(module);
  define_sequence_functions(module);
  define_integer_math(module);
}

}  // namespace kp::py
