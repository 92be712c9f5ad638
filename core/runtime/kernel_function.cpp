#include "runtime/kernel_function.h"

#include <algorithm>
#include <chrono>

#include "frontend/compilation.h"
#include "python/evaluator/importer.h"
#include "python/exceptions.h"
#include "python/native.h"
#include "runtime/context.h"
#include "runtime/grid.h"
#include "runtime/launch_observer.h"
#include "support/spelling.h"

namespace kp::runtime {
namespace {

/// `kernel[grid]`, waiting for its arguments.
class Launcher final : public py::Object {
 public:
  static py::Type py_type;

  Launcher(py::Ref<KernelFunction> function, py::Value grid)
      : Object(py_type), function_(std::move(function)), grid_(std::move(grid)) {}

  py::Value call(const py::Args& args) override {
    return function_->run(grid_, args, KernelFunction::Action::Launch);
  }

  void visit_references(py::Visitor& visit) override {
    visit(function_);
    visit(grid_);
  }

 private:
  py::Ref<KernelFunction> function_;
  py::Value grid_;
};

py::Type Launcher::py_type = py::Type::native<Launcher>("triton.runtime.jit.Launcher");

py::Value run_from_python(KernelFunction& self, py::Tuple& positional, py::Arg grid, bool warmup,
                          py::Dict& keywords) {
  std::vector<py::Value> values(positional.items().begin(), positional.items().end());
  std::vector<py::Name> names;
  keywords.for_each([&](py::Arg name, py::Arg value) {
    names.emplace_back(py::as_text(name));
    values.push_back(value);
  });
  return self.run(grid, {values, names},
                  warmup ? KernelFunction::Action::CompileOnly : KernelFunction::Action::Launch);
}

/// Launches it, and fills in the rest of the event for the observers, if there are any.
void launch(LaunchEvent event) {
  Context& context = Context::current();
  const std::vector<LaunchObserver*>& observers = context.observers;
  if (observers.empty() || context.device->is_in_trial()) {
    return event.specialization.launch(event.grid, event.bits);
  }
  event.specialization.load();
  event.line = py::MainScript::current().running_line();
  if (std::ranges::count(event.grid, 0) == 0) event.number = context.next_launch++;
  for (LaunchObserver* observer : observers) observer->before_launch(event);
  const auto start = std::chrono::steady_clock::now();
  const auto tell_observers = [&] {
    const auto elapsed = std::chrono::steady_clock::now() - start;
    event.milliseconds = std::chrono::duration<double, std::milli>(elapsed).count();
    for (LaunchObserver* observer : observers) observer->on_launch(event);
  };
  try {
    event.specialization.launch(event.grid, event.bits);
  } catch (const Error&) {
    event.failed = true;
    tell_observers();
    throw;
  }
  tell_observers();
}

void define_kernel_function(py::Namespace& type) {
  type.constructor(
      "JITFunction(fn, version=None, do_not_specialize=None, do_not_specialize_on_alignment=None, "
      "debug=None, noinline=None, repr=None, launch_metadata=None)",
      // The unnamed ones only label a kernel for profilers, or ask a GPU not to inline it.
      [](py::Arg function, py::Arg, py::Arg on_value, py::Arg on_alignment, bool debug, py::Arg,
         py::Arg,
         py::Arg) { return py::make<KernelFunction>(function, on_value, on_alignment, debug); });
  // For subclasses to call; the constructor has done the work.
  type.def("__init__(self, *args, **kwargs)", [](const py::Args&) {});
  type.def("run(self, /, *args, grid, warmup, **kwargs)", run_from_python);
  type.def("_replace_body(self, function)",
           [](KernelFunction& self, py::Function& function) { self.replace_body(function); });
}

}  // namespace

py::Type KernelFunction::py_type =
    py::Type::native<KernelFunction>("triton.runtime.jit.JITFunction", define_kernel_function,
                                     {.base = &JitFunction::py_type, .has_attributes = true});

KernelFunction::KernelFunction(const py::Value& function, const py::Value& do_not_specialize,
                               const py::Value& do_not_specialize_on_alignment, bool debug)
    : JitFunction(function, py_type), debug_(debug || is_switched_on("TRITON_DEBUG")) {
  for (size_t i = 0; i < parameters().size(); ++i) {
    const auto is_in = [&](const py::Value& list) {
      return py::truthy(list) &&
             (py::contains(list, parameters()[i].name.value()) || py::contains(list, i));
    };
    policies_.push_back({.specializes_on_value = !is_in(do_not_specialize),
                         .specializes_on_alignment = !is_in(do_not_specialize_on_alignment)});
  }
}

py::Ref<Specialization> KernelFunction::run(const py::Value& grid, const py::Args& args,
                                            Action action) {
  LaunchOptions options{.debug = debug_};
  const std::vector<py::Value> values = bind(args, options);
  TypedArguments arguments;
  arguments.types.reserve(values.size());
  arguments.bits.reserve(values.size());
  for (size_t i = 0; i < values.size(); ++i)
    arguments.add(parameters()[i], policies_[i], values[i]);

  py::Ref<Specialization> specialization = specialize(arguments.types, options);
  if (action == Action::Launch) {
    const DeviceProfile& profile = Context::current().device->profile();
    launch(
        {*specialization, parse_grid(resolve_grid(grid, values), profile), values, arguments.bits});
  }
  return specialization;
}

void KernelFunction::replace_body(py::Function& function) {
  redefine(function);
  cache_.clear();
}

py::Value KernelFunction::get_item(const py::Value& grid) {
  if (frontend::Compilation::active() != nullptr) {
    throw error("CompilationError", "a kernel cannot launch another kernel")
        .help(kp::format("call it as a helper, without a grid: `{}(...)`", function().name));
  }
  return py::make<Launcher>(this, grid);
}

void KernelFunction::visit_references(py::Visitor& visit) {
  JitFunction::visit_references(visit);
  for (auto& [hash, specialization] : cache_) visit(specialization);
}

/// A keyword may be both an option and a parameter, as `num_stages` often is.
std::vector<py::Value> KernelFunction::bind(const py::Args& args, LaunchOptions& options) const {
  std::vector<py::Value> given;
  given.reserve(args.all().size());
  given.assign(args.positional().begin(), args.positional().end());
  std::vector<py::Name> keywords;
  keywords.reserve(args.keywords.size());
  for (size_t i = 0; i < args.keywords.size(); ++i) {
    const py::Name keyword = args.keywords[i];
    const bool is_option = options.set(keyword, args.keyword_value(i));
    if (has_parameter(keyword)) {
      keywords.push_back(keyword);
      given.push_back(args.keyword_value(i));
    } else if (!is_option) {
      reject_keyword(keyword);
    }
  }

  std::vector<py::Value> values(parameters().size());
  try {
    function().signature().bind(function().name.text(), {given, keywords}, values.data());
  } catch (Error& problem) {
    std::vector<py::Name> names;
    for (const Parameter& parameter : parameters()) names.push_back(parameter.name);
    problem.diagnostic().help =
        kp::format("give each of the kernel's parameters one value: {}", join(names));
    throw;
  }
  return values;
}

py::Ref<Specialization> KernelFunction::specialize(const std::vector<frontend::Argument>& arguments,
                                                   const LaunchOptions& options) {
  const uint64_t hash = hash_of(arguments);
  // Comparing constants runs a script's code, which may change the cache.
  for (size_t index = 0; index < cache_.count(hash); ++index) {
    const py::Ref<Specialization> known =
        std::next(cache_.equal_range(hash).first, static_cast<ptrdiff_t>(index))->second;
    if (!known->matches(arguments, options)) continue;
    if (!known->is_stale()) return known;
    std::erase_if(cache_, [&](const auto& entry) { return entry.second.get() == known.get(); });
    break;
  }
  try {
    return cache_.emplace(hash, py::make<Specialization>(*this, arguments, options))->second;
  } catch (const Error&) {
    for (LaunchObserver* observer : Context::current().observers) {
      observer->on_rejection(*this, arguments, options, py::MainScript::current().running_line());
    }
    throw;
  }
}

py::Value KernelFunction::resolve_grid(const py::Value& grid,
                                       std::span<const py::Value> values) const {
  if (grid.as<py::Tuple>() != nullptr || !py::is_callable(grid)) return grid;
  auto by_name = py::make<py::Dict>();
  for (size_t i = 0; i < values.size(); ++i) by_name->set(parameters()[i].name, values[i]);
  try {
    return py::call(grid, {by_name});
  } catch (Error& problem) {
    if (py::matches(problem, "KeyError") && problem.diagnostic().help.empty()) {
      problem.diagnostic().help =
          kp::format("a grid function is given the kernel's arguments by name: {}",
                     py::repr(py::make<py::List>(py::to_vector(by_name))));
    }
    throw;
  }
}

bool KernelFunction::has_parameter(py::Name name) const {
  return std::any_of(parameters().begin(), parameters().end(),
                     [&](const Parameter& parameter) { return parameter.name == name; });
}

void KernelFunction::reject_keyword(py::Name keyword) const {
  std::vector<std::string_view> known(launch_option_names().begin(), launch_option_names().end());
  for (const Parameter& parameter : parameters()) known.push_back(parameter.name.text());
  const bool is_for_amd =
      keyword == "waves_per_eu" || keyword == "matrix_instr_nonkdim" || keyword == "kpack";
  std::string help = is_for_amd ? "remove it: it is for AMD GPUs, and the device here is NVIDIA's"
                                : suggest_spelling(keyword.text(), known);
  if (help.empty())
    help = kp::format("remove it, or add `{}: tl.constexpr` to the kernel", keyword);
  throw error("KeyError",
              "unrecognised keyword argument '{}': it is neither a parameter of {} nor a launch "
              "option",
              keyword, function().name)
      .help(std::move(help));
}

}  // namespace kp::runtime
