#include "runtime/specialization.h"

#include "ir/descriptors.h"
#include "ir/ttir.h"
#include "ir/verifier.h"
#include "python/native.h"
#include "runtime/arguments.h"
#include "runtime/context.h"
#include "runtime/resources.h"

namespace kp::runtime {

py::Type Specialization::py_type = py::Type::native<Specialization>(
    "triton.compiler.CompiledKernel", define, {.has_attributes = true});

Specialization::Specialization(frontend::JitFunction& function,
                               std::vector<frontend::Argument> arguments,
                               const LaunchOptions& options)
    : Object(py_type), function_(&function), arguments_(std::move(arguments)), options_(options) {
  options.check(Context::current().device->profile());
  frontend::Compiled compiled = compile(nullptr);
  dependencies_ = std::move(compiled.dependencies);
  kernel_ = std::make_shared<const ir::Kernel>(std::move(compiled.kernel));
}

frontend::Compiled Specialization::compile(frontend::Probes* probes) const {
  frontend::Compiled compiled = frontend::compile(*function_, arguments_,
                                                  {.debug = options_.debug,
                                                   .num_warps = options_.num_warps,
                                                   .num_stages = options_.num_stages,
                                                   .num_ctas = options_.num_ctas,
                                                   .maxnreg = options_.maxnreg,
                                                   .enable_fp_fusion = options_.enable_fp_fusion,
                                                   .probes = probes});
  ir::verify(compiled.kernel);
  return compiled;
}

ir::Kernel Specialization::with_probes(frontend::Probes& probes) const {
  return compile(&probes).kernel;
}

bool Specialization::matches(std::span<const frontend::Argument> arguments,
                             const LaunchOptions& options) const {
  return options == options_ && are_equal(arguments, arguments_);
}

void Specialization::load() {
  if (loaded_) return;
  const Context& context = Context::current();
  if (context.on_ttir) context.on_ttir(kernel_->name, ttir());
  loaded_ = context.device->load(kernel_);
}

void Specialization::launch(const Grid& grid, std::span<const Bits> arguments) {
  load();
  if (count_programs(grid) > 0) loaded_->launch(grid, arguments);
}

std::string Specialization::ttir() const { return ir::to_ttir(ir::optimized_for_gpu(*kernel_)); }

void Specialization::visit_references(py::Visitor& visit) {
  visit(function_);
  runtime::visit_references(arguments_, visit);
  dependencies_.visit_references(visit);
}

MachineCode Specialization::machine_code() {
  const Device& device = *Context::current().device;
  if (device.clock() != Clock::Interpreter) {
    load();
    return *loaded_->machine_code();
  }
  const Resources guess = estimate_resources(*kernel_, device.profile());
  return {.registers = static_cast<int>(guess.registers),
          .shared_bytes = static_cast<int>(guess.shared_bytes)};
}

py::Ref<py::Dict> Specialization::constants() const {
  auto constants = py::make<py::Dict>();
  for (size_t i = 0; i < arguments_.size(); ++i) {
    const frontend::JitFunction::Parameter& parameter = function_->parameters()[i];
    if (parameter.is_constexpr) constants->set(parameter.name, arguments_[i].value);
  }
  return constants;
}

/// `triton.compiler` builds the rest of the class on these.
void Specialization::define(py::Namespace& type) {
  type.property("name", [](Specialization& self) { return self.kernel_->name; });
  type.property("_function", [](Specialization& self) { return self.function_; });
  type.property("_constants", [](Specialization& self) { return self.constants(); });
  type.property("_ttir", [](Specialization& self) { return self.ttir(); });
  type.property("_options", [](Specialization& self) {
    auto options = py::make<py::Dict>();
    options->set("num_warps", self.options_.num_warps);
    options->set("num_stages", self.options_.num_stages);
    options->set("num_ctas", self.options_.num_ctas);
    options->set("debug", self.options_.debug);
    return options;
  });
  type.property("_ptx", [](Specialization& self) { return self.machine_code().ptx; });
  type.property("_shared", [](Specialization& self) { return self.machine_code().shared_bytes; });
  type.property("n_regs", [](Specialization& self) { return self.machine_code().registers; });
  // Triton counts spills in registers of four bytes.
  type.property("n_spills",
                [](Specialization& self) { return self.machine_code().spill_bytes / 4; });
}

}  // namespace kp::runtime
