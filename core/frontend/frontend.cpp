#include "frontend/frontend.h"

#include <algorithm>

#include "frontend/compilation.h"
#include "frontend/rules/windows.h"
#include "frontend/values/composite.h"
#include "frontend/values/constexpr.h"
#include "frontend/values/tile_object.h"
#include "frontend/values/window_object.h"
#include "frontend/walker/walker.h"
#include "python/exceptions.h"
#include "python/operations.h"

namespace kp::frontend {
namespace {

constexpr int32_t kAlignment = 16;

/// Adds the kernel's run-time parameters, and makes the values that its body sees.
class ParameterMaker {
 public:
  ParameterMaker(Compilation& compilation, const JitFunction::Parameter& parameter)
      : compilation_(compilation), is_const_(parameter.is_const) {}

  py::Value make(const Argument& argument, const std::string& name) {
    switch (argument.kind) {
      case Argument::Kind::Constant: return to_kernel_value(argument.value);
      case Argument::Kind::One: compilation_.has_specialized_one = true; return 1;
      case Argument::Kind::Scalar:
        return wrap(add(argument.element, name, argument.is_multiple_of_16), Origin::Parameter);
      case Argument::Kind::Tuple: return make_tuple(argument, name);
      case Argument::Kind::Descriptor: return make_host_descriptor(argument, name);
    }
    return {};
  }

 private:
  Tile add(ir::ElementType element, std::string name, bool is_aligned = false) {
    ir::Builder& builder = compilation_.builder;
    const ir::ValueId id = builder.add_parameter(lowered({element}).element, std::move(name));
    if (is_aligned) builder.info(id).divisibility = {kAlignment};
    return {.id = id, .type = {element}, .is_read_only = is_const_ && element.is_pointer()};
  }

  py::Value make_tuple(const Argument& argument, const std::string& name) {
    const py::RecursionGuard guard;
    std::vector<py::Value> members;
    for (const Argument& member : argument.members) {
      members.push_back(make(member, kp::format("{}.{}", name, members.size())));
    }
    auto* named = argument.value.as<py::Type>();
    return tuple_of_class(named != nullptr ? *named : py::Tuple::py_type, members);
  }

  py::Value make_host_descriptor(const Argument& argument, const std::string& name) {
    std::vector<Count> dimensions;
    for (const int64_t size : argument.block_shape) dimensions.push_back({size});
    const ir::Shape block = make_shape(dimensions);
    size_t member = 0;
    const auto add_for_each_axis = [&](std::string_view part, ScalarType type) {
      Coordinates coordinates;
      for (int axis = 0; axis < block.rank(); ++axis, ++member) {
        const bool is_aligned =
            member < argument.members.size() && argument.members[member].is_multiple_of_16;
        coordinates.values.emplace_back(
            add({type}, kp::format("{}.{}.{}", name, part, axis), is_aligned));
      }
      return coordinates;
    };
    const Tile base = add(argument.element, name, true);
    const Coordinates sizes = add_for_each_axis("shape", ScalarType::I32);
    Coordinates strides = add_for_each_axis("stride", ScalarType::I64);
    // The host has checked it.
    if (block.rank() > 0) strides.values.back() = Literal::of_int(1);
    return wrap(make_descriptor(compilation_, base, sizes, strides, block,
                                argument.pads_with_nan ? Padding::Nan : Padding::Zero,
                                /*is_from_host=*/true));
  }

  Compilation& compilation_;
  bool is_const_;
};

/// Adds the inlined calls that led to the error. A first step without a function is a narrower
/// span for the innermost call, which the rule that failed has chosen.
void add_kernel_path(std::vector<CallSite>& path, std::vector<CallSite> kernel_path) {
  std::erase_if(path, [](const CallSite& site) { return site.span.file == nullptr; });
  if (!path.empty() && path[0].function.empty() && !kernel_path.empty()) {
    if (path[0].span.file == kernel_path[0].span.file) kernel_path[0].span = path[0].span;
    path.erase(path.begin());
  }
  path.insert(path.end(), kernel_path.begin(), kernel_path.end());
}

/// Tables that grow touch twice the memory, and fresh memory is half the cost of compiling. Room
/// that stays unused is never touched.
void reserve_for(Span source, ir::Kernel& kernel) {
  constexpr size_t kFewestBytesPerOp = 3;
  const size_t ops = source.text().size() / kFewestBytesPerOp;
  kernel.values.reserve(ops);
  kernel.body.ops.reserve(ops);
}

bool is_among(std::string_view kind, std::initializer_list<std::string_view> kinds) {
  return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

Error as_compilation_error(Diagnostic diagnostic) {
  if (is_among(diagnostic.kind, {"CompilationError", "CompileTimeAssertionFailure",
                                 "NotImplementedError", "KeyboardInterrupt", "MemoryError"})) {
    return Error(std::move(diagnostic));
  }
  if (diagnostic.kind == "RecursionError") {
    diagnostic.message = "calls, branches and expressions are nested more than the stack allows";
    diagnostic.help = "helpers are inlined, so recursion must stop on a `tl.constexpr` condition";
  }
  const bool speaks_for_itself = is_among(
      diagnostic.kind,
      {"TypeError", "ValueError", "NameError", "AttributeError", "SyntaxError", "RecursionError"});
  if (!speaks_for_itself) diagnostic.message.insert(0, diagnostic.kind + ": ");
  diagnostic.kind = "CompilationError";
  return Error(std::move(diagnostic));
}

}  // namespace

Compiled compile(JitFunction& kernel, std::span<const Argument> arguments,
                 const CompileOptions& options) {
  Compilation compilation(std::string(kernel.function().name.text()), options);
  reserve_for(kernel.function().span(), compilation.builder.kernel());
  try {
    Walker walker(compilation, kernel);
    std::vector<py::Value> values;
    for (const JitFunction::Parameter& parameter : kernel.parameters()) {
      values.push_back(ParameterMaker(compilation, parameter)
                           .make(arguments[values.size()], std::string(parameter.name.text())));
    }
    walker.walk_kernel(values);
  } catch (Error& failure) {
    if (py::matches(failure, "SystemExit")) throw;
    ir::Builder& builder = compilation.builder;
    add_kernel_path(failure.diagnostic().path, builder.kernel().call_path(builder.location()));
    throw as_compilation_error(failure.diagnostic());
  }
  return {std::move(compilation.builder).finish(), std::move(compilation.dependencies)};
}

}  // namespace kp::frontend
