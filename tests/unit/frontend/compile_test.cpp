#include <gtest/gtest.h>

#include "frontend/frontend.h"
#include "ir/verifier.h"
#include "python/native.h"

namespace kp::frontend {
namespace {

using namespace py::literals;
using Steps = std::vector<std::string>;

struct Census {
  explicit Census(const ir::Region& region, int depth = 0) { add(region, depth); }

  void add(const ir::Region& region, int depth) {
    deepest = std::max(deepest, depth);
    for (const ir::Op& op : region.ops) {
      ops.push_back(&op);
      for (const ir::Region& inner : op.regions) add(inner, depth + 1);
    }
  }
  std::vector<const ir::Op*> of_kind(ir::OpKind kind) const {
    std::vector<const ir::Op*> found = ops;
    std::erase_if(found, [&](const ir::Op* op) { return op->kind != kind; });
    return found;
  }

  std::vector<const ir::Op*> ops;
  int deepest = 0;
};

Steps steps_of(const std::vector<CallSite>& path) {
  Steps steps;
  for (const CallSite& site : path) {
    steps.push_back(kp::format("{}: {}", site.function, site.span.text()));
  }
  return steps;
}

class Compile : public testing::Test, public Console {
 protected:
  Compile() : interpreter(*this, {}) {
    interpreter.add_native_module("triton", [](py::Namespace& triton) {
      triton.def("jit(fn)", [](py::Arg function) { return py::make<JitFunction>(function); });
    });
    install(interpreter);
  }
  void write(Stream /*stream*/, std::string_view text) override { output += text; }
  void report(const Diagnostic& /*diagnostic*/) override {}

  /// Compiles `kernel(p, n)` for a pointer to float32 and an int32.
  Compiled compile_script(const std::string& text) {
    module = interpreter.run_module("script", "script.py",
                                    "import triton\nimport triton.language as tl\n" + text);
    const Argument arguments[] = {{.kind = Argument::Kind::Scalar,
                                   .element = {ScalarType::F32, 1},
                                   .is_multiple_of_16 = true},
                                  {.kind = Argument::Kind::Scalar, .element = {ScalarType::I32}}};
    Compiled compiled = compile(*py::get_attr(module, "kernel"_n).as<JitFunction>(), arguments, {});
    ir::verify(compiled.kernel);
    return compiled;
  }

  std::string output;
  py::Interpreter interpreter;
  py::Value module;
};

TEST_F(Compile, ValuesCarryNamesAndOpsTheirCallPath) {
  const ir::Kernel kernel = compile_script(R"(
@triton.jit
def read(pointer):
    value = tl.load(pointer)
    return value
@triton.jit
def kernel(p, n):
    first = read(p + n)
)")
                                .kernel;
  const ir::Op& load = *Census(kernel.body).of_kind(ir::OpKind::Load).at(0);
  EXPECT_EQ(kernel.values[index_of(load.results[0])].name, "value");
  EXPECT_EQ(steps_of(kernel.call_path(load.location)),
            (Steps{"read: tl.load(pointer)", "kernel: read(p + n)"}));
  EXPECT_EQ(kernel.values[index_of(kernel.body.arguments[0])].divisibility, std::vector{16});
}

TEST_F(Compile, ErrorsMarkTheOperandAtFaultEvenInsideLibraryCode) {
  try {
    compile_script(R"(
@triton.jit
def total(tile):
    return tl.sum(tile, axis=1 + 1)
@triton.jit
def kernel(p, n):
    x = total(tl.arange(0, 4)) + 1
)");
    FAIL();
  } catch (const Error& failure) {
    EXPECT_EQ(failure.diagnostic().message, "`tile` (int32[4]) has no axis 2");
    EXPECT_EQ(steps_of(failure.diagnostic().user_path()),
              (Steps{"total: 1 + 1", "kernel: total(tl.arange(0, 4))"}));
  }
}

TEST_F(Compile, EarlyReturnsDuplicateNothingAndStayShallow) {
  const ir::Kernel kernel = compile_script(R"(
@triton.jit
def kernel(p, n):
    for i in tl.static_range(200):
        if n > i:
            if n % 7 == i:
                return
        tl.store(p + i, 1.0)
)")
                                .kernel;
  const Census census(kernel.body);
  EXPECT_EQ(census.of_kind(ir::OpKind::Store).size(), 200U);
  EXPECT_LT(census.deepest, 16);
}

TEST_F(Compile, LoopsCarryOnlyWhatChanges) {
  const ir::Kernel kernel = compile_script(R"(
@triton.jit
def kernel(p, n):
    block = tl.make_block_ptr(p, (n, n), (n, 1), (0, 0), (4, 4), (1, 0))
    unchanged = n + 1
    for i in range(n):
        block = tl.advance(block, (0, 4))
        if False:
            unchanged += 1
)")
                                .kernel;
  EXPECT_EQ(Census(kernel.body).of_kind(ir::OpKind::For).at(0)->results.size(), 1U);
}

TEST_F(Compile, NestedLoopBodiesAreWalkedOnce) {
  compile_script(R"(
@triton.jit
def kernel(p, n):
    for i in range(n):
        for j in range(n):
            tl.static_print("walked")
)");
  EXPECT_EQ(output, "walked\n");
}

TEST_F(Compile, BuiltInReductionsCombineWithOneOp) {
  const ir::Kernel kernel = compile_script(R"(
@triton.jit
def kernel(p, n):
    x = tl.load(p + tl.arange(0, 8))
    tl.store(p, tl.sum(x) + tl.max(x) + tl.min(x.to(tl.bfloat16)) + tl.xor_sum(x.to(tl.int8)))
)")
                                .kernel;
  const auto reductions = Census(kernel.body).of_kind(ir::OpKind::Reduce);
  EXPECT_EQ(reductions.size(), 4U);
  for (const ir::Op* reduction : reductions) EXPECT_EQ(reduction->regions[0].ops.size(), 1U);
}

TEST_F(Compile, DependenciesNoticeOnlyTheGlobalsThatWereRead) {
  const Compiled compiled = compile_script(R"(
READ, UNREAD = tl.constexpr(1), tl.constexpr(2)
@triton.jit
def helper():
    return READ
@triton.jit
def kernel(p, n):
    tl.store(p, helper())
)");
  py::set_attr(module, "UNREAD"_n, 3);
  EXPECT_FALSE(compiled.dependencies.have_changed());
  py::set_attr(module, "READ"_n, 3);
  EXPECT_TRUE(compiled.dependencies.have_changed());
}

}  // namespace
}  // namespace kp::frontend
