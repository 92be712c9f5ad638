#include "python/native.h"

#include <gtest/gtest.h>

#include "python/objects/heap.h"
#include "python/run_script.h"
#include "support/allocation.h"

namespace kp::py {
namespace {

/// Like a tensor: small to the collector, but large in memory.
class Buffer final : public Object {
 public:
  static Type py_type;

  explicit Buffer(int64_t size) : Object(py_type), memory_(size, Allocation::Fill::Unspecified) {}

  int64_t len() override { return static_cast<int64_t>(memory_.size()); }
  Value binary(BinaryOperator op, const Value& other, bool reflected) override {
    if (op != BinaryOperator::Sub || !other.is_small_int()) return {};
    return reflected ? other.int_value() - len() : len() - other.int_value();
  }

 private:
  Allocation memory_;
};

void define_buffer(Namespace& type) {
  type.constructor("Buffer(size)", [](int64_t size) { return make<Buffer>(size); });
  type.property("size", [](Buffer& self) { return self.len(); });
}

Type Buffer::py_type = Type::native<Buffer>("host.Buffer", define_buffer, {.has_attributes = true});

void define_host(Namespace& module) {
  module.add(Buffer::py_type);
  module.def("live_bytes()", [] { return Allocation::live_bytes(); });
  module.def("live_objects()", [] { return Heap::tracked_count(); });
  module.def("echo(a, /, b=1.5, *rest, c='text', d=?, **named)",
             [](int64_t a, double b, Tuple& rest, std::string_view c, std::optional<int64_t> d,
                Dict& named) { return Tuple::of({a, b, &rest, c, d.value_or(-1), &named}); });
}

std::string output_of(const std::string& script) {
  const Transcript run = run_script("from host import *\n" + script, define_host);
  return run.output + run.report_text;
}

TEST(NativeFunctions, BindAndConvertArguments) {
  EXPECT_EQ(output_of("print(echo(True))"), "(1, 1.5, (), 'text', -1, {})\n");
  EXPECT_EQ(output_of("print(echo(1, 2, 3, d=4, a=5))"), "(1, 2.0, (3,), 'text', 4, {'a': 5})\n");
  EXPECT_NE(output_of("echo(1, c=2)").find("echo() argument 'c' must be str, not int"),
            std::string::npos);
}

TEST(NativeTypes, HooksAreMethodsThatSubclassesCanOverride) {
  EXPECT_EQ(output_of(R"(
class Padded(Buffer):
    def __len__(self):
        return super().__len__() + 1
padded = Padded(4)
print(len(padded), padded.size, padded - 1, 9 - padded, padded.__rsub__("x"))
)"),
            "5 4 3 5 NotImplemented\n");
}

TEST(NativeTypes, AdditionsFromPythonLastForOneRun) {
  EXPECT_EQ(output_of("Buffer.__neg__ = lambda self: -self.size\nprint(-Buffer(2))"), "-2\n");
  EXPECT_EQ(output_of("print(hasattr(Buffer, '__neg__'))"), "False\n");
}

TEST(Heap, CyclesThatHoldMuchMemoryAreCollectedEarly) {
  EXPECT_EQ(output_of(R"(
peak = 0
for _ in range(200):
    buffer = Buffer(8 << 20)
    buffer.itself = buffer
    peak = max(peak, live_bytes())
print(peak <= 64 << 20)
)"),
            "True\n");
}

TEST(Heap, CyclesOfEveryKindAreCollected) {
  EXPECT_EQ(output_of(R"(
import gc
def make_cycles():
    class Node:
        def method(self, default=[]):
            return super().method, make_cycles, node
    def generator():
        yield suspended
    node, suspended, error = Node(), generator(), ValueError()
    node.parts = {node.method: (Node, {node}, iter([node]), slice(node), error)}
    error.args = (node,)
    next(suspended)
def settled_count():
    make_cycles()
    gc.collect()
    return live_objects()
settled_count()
print(settled_count() - settled_count())
)"),
            "0\n");
}

TEST(Heap, NothingOutlivesARun) {
  output_of(
      "import enum, typing\nkept = [Buffer(100)]\nkept.append(kept)\nBuffer.kept = kept\n1 / 0");
  EXPECT_EQ(Heap::tracked_count(), 0U);
  EXPECT_EQ(Allocation::live_bytes(), 0U);
}

}  // namespace
}  // namespace kp::py
