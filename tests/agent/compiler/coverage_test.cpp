// Every op on every type that it takes: LLVM must have code for it, and ptxas must accept that.

#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "compiler/compiler.h"
#include "kernel_text.h"
#include "simd/libdevice.h"

namespace kp::agent {
namespace {

struct Number {
  const char* name;
  int width;
};

constexpr Number kIntegers[] = {{"i1", 1}, {"i8", 8}, {"i16", 16}, {"i32", 32}, {"i64", 64}};
constexpr Number kFloats[] = {{"f8E5M2", 8}, {"f8E4M3FN", 8}, {"f16", 16},
                              {"bf16", 16},  {"f32", 32},     {"f64", 64}};

/// Writes a kernel in which no operand is known and every result is stored.
class Coverage : public testing::TestWithParam<int> {
 protected:
  std::string define(std::string_view op) {
    const std::string name = kp::format("%{}", count_++);
    add(kp::format("{} = {}", name, op));
    return name;
  }

  void add(std::string_view line) { body_.append(line).push_back('\n'); }

  std::string pointer(std::string_view type) {
    return define(kp::format("tt.bitcast %p : !tt.ptr<i8> -> !tt.ptr<{}>", type));
  }

  std::string unknown(std::string_view type) {
    if (type == "i1") return define(kp::format("arith.trunci {} : i8 to i1", unknown("i8")));
    return define(
        kp::format("tt.load {} {{isVolatile = true}} : !tt.ptr<{}>", pointer(type), type));
  }

  void keep(std::string_view op, std::string_view type) {
    const std::string value = define(op);
    if (type == "i1") return keep(kp::format("arith.extui {} : i1 to i8", value), "i8");
    add(kp::format("tt.store {}, {} : !tt.ptr<{}>", pointer(type), value, type));
  }

  void apply(std::initializer_list<std::string_view> ops, int arity, std::string_view type,
             std::string_view result = "") {
    for (const std::string_view op : ops) {
      std::vector<std::string> operands(arity);
      for (std::string& operand : operands) operand = unknown(type);
      keep(kp::format("{} {} : {}", op, join(operands), type), result.empty() ? type : result);
    }
  }

  void convert(std::initializer_list<std::string_view> ops, Number from, Number to) {
    for (const std::string_view op : ops) {
      keep(kp::format("{} {} : {} to {}", op, unknown(from.name), from.name, to.name), to.name);
    }
  }

  void expect_valid_ptx() const {
    const std::string ptx = compile(kernel_text("%p: !tt.ptr<i8>", body_), {GetParam()}).ptx;
    EXPECT_EQ(ptx.find(".extern .func"), std::string::npos);
    const std::string file = kp::format("{}coverage-{}.ptx", testing::TempDir(), getpid());
    std::ofstream(file) << ptx;
    const std::string command =
        kp::format("'{}' -O0 -arch sm_{} '{}' -o /dev/null", KERNELPAD_PTXAS, GetParam(), file);
    EXPECT_EQ(std::system(command.c_str()), 0);
    std::filesystem::remove(file);
  }

 private:
  std::string body_;
  int count_ = 0;
};

TEST_P(Coverage, IntegerOps) {
  for (const auto [type, width] : kIntegers) {
    apply({"arith.addi", "arith.subi", "arith.muli", "arith.divsi", "arith.divui", "arith.remsi",
           "arith.remui", "arith.andi", "arith.ori", "arith.xori", "arith.shli", "arith.shrsi",
           "arith.shrui", "arith.minsi", "arith.minui", "arith.maxsi", "arith.maxui"},
          2, type);
    apply({"math.absi"}, 1, type);
    apply({"arith.cmpi eq,", "arith.cmpi slt,", "arith.cmpi uge,"}, 2, type, "i1");
    if (width >= 32) apply({"tt.mulhiui"}, 2, type);
  }
  expect_valid_ptx();
}

TEST_P(Coverage, FloatOps) {
  for (const auto [type, width] : kFloats) {
    apply({"arith.negf", "math.absf", "math.ceil", "math.floor", "math.cos", "math.sin", "math.erf",
           "math.exp", "math.exp2", "math.log", "math.log2", "math.sqrt", "math.rsqrt"},
          1, type);
    apply({"arith.addf", "arith.subf", "arith.mulf", "arith.divf", "arith.remf", "arith.minnumf",
           "arith.maxnumf", "arith.minimumf", "arith.maximumf"},
          2, type);
    apply({"math.fma"}, 3, type);
    apply({"arith.cmpf oeq,", "arith.cmpf une,", "arith.cmpf olt,", "arith.cmpf uno,"}, 2, type,
          "i1");
  }
  apply({"tt.precise_sqrt"}, 1, "f32");
  apply({"tt.precise_divf"}, 2, "f32");
  expect_valid_ptx();
}

TEST_P(Coverage, Conversions) {
  for (const Number from : kFloats) {
    for (const Number integer : kIntegers) {
      convert({"arith.fptosi", "arith.fptoui"}, from, integer);
      convert({"arith.sitofp", "arith.uitofp"}, integer, from);
    }
    for (const Number to : kFloats) {
      if (from.width != to.width)
        convert({from.width < to.width ? "arith.extf" : "arith.truncf"}, from, to);
      for (const char* rounding : {"rtne", "rtz"}) {
        keep(kp::format("tt.fp_to_fp {}, rounding = {} : {} -> {}", unknown(from.name), rounding,
                        from.name, to.name),
             to.name);
      }
    }
  }
  expect_valid_ptx();
}

TEST_P(Coverage, Atomics) {
  const auto update = [&](std::string_view kind, std::string_view type) {
    keep(kp::format("tt.atomic_rmw {0}, acq_rel, gpu, {1}, {2} : (!tt.ptr<{3}>, {3}) -> {3}", kind,
                    pointer(type), unknown(type), type),
         type);
  };
  for (const char* kind : {"and", "or", "xor", "add", "max", "min", "umax", "umin", "exch"}) {
    for (const char* type : {"i32", "i64"}) update(kind, type);
  }
  for (const char* type : {"f16", "bf16", "f32", "f64"}) update("fadd", type);
  for (const char* type : {"f32", "f64"}) update("exch", type);
  for (const char* type : {"i16", "i32", "i64", "f16", "bf16", "f32", "f64"}) {
    for (const char* order : {"relaxed, cta", "acquire, sys", "release, gpu"}) {
      keep(kp::format("tt.atomic_cas {0}, {1}, {2}, {2} : (!tt.ptr<{3}>, {3}, {3}) -> {3}", order,
                      pointer(type), unknown(type), type),
           type);
    }
  }
  expect_valid_ptx();
}

TEST_P(Coverage, CacheHints) {
  const std::string address = pointer("f32");
  for (const char* cache : {"none", "ca", "cg", "wb", "cs", "wt", "cv"}) {
    for (const char* evict : {"evict_normal", "evict_first", "evict_last"}) {
      const std::string hints = kp::format("cacheModifier = {} evictionPolicy = {}", cache, evict);
      for (const bool is_volatile : {false, true}) {
        const std::string value = define(kp::format(
            "tt.load {} {} {{isVolatile = {}}} : !tt.ptr<f32>", address, hints, is_volatile));
        add(kp::format("tt.store {}, {} {} : !tt.ptr<f32>", address, value, hints));
      }
    }
  }
  expect_valid_ptx();
}

INSTANTIATE_TEST_SUITE_P(Architectures, Coverage, testing::Values(80, 89, 90, 120));

class Libdevice : public Coverage {};

TEST_P(Libdevice, HasEveryFunctionThatTheCoreKnows) {
  const auto spell = [](ScalarType type) {
    return kp::format("{}{}", is_float(type) ? 'f' : 'i', bit_width(type));
  };
  for (const simd::LibdeviceFunction& function : simd::libdevice_functions()) {
    std::vector<std::string> types;
    std::vector<std::string> operands;
    for (const ScalarType type : std::span(function.parameters).first(function.arity)) {
      operands.push_back(unknown(types.emplace_back(spell(type))));
    }
    keep(kp::format(R"(tt.extern_elementwise {} {{libname = "", libpath = "", pure = true, )"
                    R"(symbol = "{}"}} : ({}) -> {})",
                    join(operands), function.symbol, join(types), spell(function.result)),
         spell(function.result));
  }
  expect_valid_ptx();
}

INSTANTIATE_TEST_SUITE_P(Architectures, Libdevice, testing::Values(80));

}  // namespace
}  // namespace kp::agent
