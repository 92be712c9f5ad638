#include <cstring>

#include "modules/torch/arguments.h"
#include "modules/torch/bindings.h"
#include "modules/torch/tracked.h"
#include "python/interpreter.h"
#include "python/numbers.h"
#include "tensor/copy.h"
#include "tensor/random.h"

namespace kp::modules {

using namespace py;
using tensor::Generator;
using tensor::Tensor;

namespace {

/// `torch.Generator`. It draws the CPU's numbers, whatever its device.
class GeneratorObject final : public Object {
 public:
  static Type py_type;
  static constexpr bool kIsLeaf = true;

  explicit GeneratorObject(tensor::Device device) : Object(py_type), device(device) {}

  Generator generator;
  const tensor::Device device;
};

struct DefaultGenerator {
  Ref<GeneratorObject> object = make<GeneratorObject>(tensor::Device::Cpu);
};

Ref<GeneratorObject> default_generator() {
  return Interpreter::current().state<DefaultGenerator>().object;
}

Generator& or_default(GeneratorObject* object) {
  return (object != nullptr ? *object : *default_generator()).generator;
}

void define_generator(Namespace& type) {
  type.constructor("Generator(device='cpu')",
                   [](Arg device) { return make<GeneratorObject>(to_device(device)); });
  type.property("device", [](GeneratorObject& self) { return device_value(self.device); });
  type.def("initial_seed(self)", [](GeneratorObject& self) { return self.generator.seed(); });
  type.def("manual_seed(self, seed)", [](GeneratorObject& self, Arg seed) {
    self.generator = Generator(low_bits(to_int(seed)));
    return Value(&self);
  });
  // The new seed comes from the old state, so that runs repeat.
  type.def("seed(self)", [](GeneratorObject& self) {
    self.generator = Generator(self.generator.next64());
    return self.generator.seed();
  });
  type.def("get_state(self)", [](GeneratorObject& self) {
    Tensor state = Tensor::allocate({sizeof(Generator)}, ScalarType::U8, tensor::Device::Cpu);
    std::memcpy(state.data(), &self.generator, sizeof(Generator));
    return wrap(std::move(state));
  });
  type.def("set_state(self, new_state)", [](GeneratorObject& self, const Tensor& state) {
    if (state.type != ScalarType::U8 || state.numel() != sizeof(Generator)) {
      throw Error("RuntimeError", "a generator's state must be a tensor from `get_state()`");
    }
    std::memcpy(&self.generator, tensor::contiguous(state).data(), sizeof(Generator));
    return Value(&self);
  });
}

Type GeneratorObject::py_type = Type::native<GeneratorObject>("torch.Generator", define_generator);

Value overwrite(TensorObject& target, FunctionRef<void()> write) {
  return tracked_write("fill", {&target, None}, write);
}

}  // namespace

void define_random_primitives(Namespace& module) {
  module.add(GeneratorObject::py_type);
  module.set("default_generator", default_generator());
  module.def("uniform_(self, low, high, generator)", [](TensorObject& self, double low, double high,
                                                        GeneratorObject* source) {
    return overwrite(self, [&] { fill_uniform(self.tensor, low, high, or_default(source)); });
  });
  module.def("normal_(self, mean, std, generator)", [](TensorObject& self, double mean,
                                                       double deviation, GeneratorObject* source) {
    return overwrite(self, [&] { fill_normal(self.tensor, mean, deviation, or_default(source)); });
  });
  module.def(
      "integers_(self, low, count, is_unbounded, generator)",
      [](TensorObject& self, int64_t low, Arg count, bool is_unbounded, GeneratorObject* source) {
        const uint64_t range = low_bits(to_index(count));
        return overwrite(self, [&] {
          fill_integers(self.tensor, low, range, or_default(source), is_unbounded);
        });
      });
  module.def(
      "permutation(n, device, generator)", [](int64_t count, Arg device, GeneratorObject* source) {
        return wrap(random_permutation(count, device_or_default(device), or_default(source)));
      });
}

}  // namespace kp::modules
