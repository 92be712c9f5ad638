#include "frontend/bindings/bindings.h"
#include "frontend/compilation.h"
#include "frontend/rules/casts.h"
#include "frontend/values/constexpr.h"
#include "frontend/values/dtype.h"
#include "frontend/values/loop_range.h"
#include "frontend/values/window_object.h"

namespace kp::frontend {
namespace {

using py::Arg;
using py::Value;

Value cast_function(Tile input, ir::ElementType dtype, Choice rounding, bool reinterprets) {
  if (reinterprets) return wrap(bitcast(emitter(), input, dtype));
  std::optional<Rounding> mode;
  if (const auto index = rounding.among({"rtne", "rtz"})) mode = static_cast<Rounding>(*index);
  return wrap(cast(emitter(), input, dtype, mode));
}

Value int_dtype(int64_t bits, bool is_signed) {
  if (bits != 1 && bits != 8 && bits != 16 && bits != 32 && bits != 64) {
    throw error("ValueError", "there is no integer type of {} bits", bits);
  }
  return dtype_value({integer_type(static_cast<int>(bits), is_signed)});
}

/// What the embedded library needs in order to speak like the native functions.
void define_library_support(py::Namespace& module) {
  module.def("builtin(fn)",
             [](Arg function) { return py::make<Builtin>(function, Builtin::Use::InKernels); });
  module.alias("extern", "builtin");
  module.def("constexpr_function(fn)",
             [](Arg function) { return py::make<Builtin>(function, Builtin::Use::Anywhere); });
  module.def("_unwrap_if_constexpr(value)", [](Arg value) { return without_constexpr(value); });
  module.def("_describe(value)", [](Arg value) { return describe_value(value); });
  define_builtin(module, "_fail(message, help, culprit=?)",
                 [](std::string_view message, std::string_view help, Arg culprit) {
                   throw Error("ValueError", std::string(message))
                       .help(std::string(help))
                       .at(Compilation::current().source_of(culprit));
                 });
  define_builtin(
      module, "_warn(message, help)", [](std::string_view message, std::string_view help) {
        emitter().warn(Error("UserWarning", std::string(message)).help(std::string(help)));
      });
  define_builtin(module, "_constant(value, role)", [](Arg value, std::string_view role) {
    if (auto* tile = value.as<TileObject>()) throw not_a_constant(role, *tile);
    return value;
  });
  define_builtin(module, "_returned(value)", [](Operand value) {
    const bool is_constant = std::holds_alternative<Literal>(value);
    return wrap(to_tile(emitter(), value),
                is_constant ? Origin::ReturnedConstant : Origin::Computed);
  });
  define_builtin(module, "_with_layout(value, layout)", [](Tile tile, Arg layout) {
    tile.id = Compilation::current().layouts.copy_with(tile.id, layout);
    return wrap(tile);
  });
  define_builtin(module, "_num_ctas()", [] { return emitter().builder.kernel().num_ctas; });
  define_builtin(module, "_num_warps()", [] { return emitter().builder.kernel().num_warps; });
}

}  // namespace

void define_types(py::Namespace& module) {
  for (py::Type* type :
       {&DType::py_type, &DType::pointer_type, &DType::block_type, &Constexpr::py_type,
        &TileObject::py_type, &WindowObject::descriptor_type, &LoopRange::py_type,
        &LoopRange::static_type, &py::Tuple::py_type, &py::Slice::py_type}) {
    module.add(*type);
  }
  for (int index = 0; index < kScalarTypeCount; ++index) {
    const auto type = static_cast<ScalarType>(index);
    module.set(name_of(type), dtype_value({type}));
  }
  module.set("void", DType::of_void());
  module.set("pi32_t", dtype_value({ScalarType::I32, 1}));
  module.set("TRITON_MAX_TENSOR_NUMEL", ir::kMaxTileElements);
  module.def("get_int_dtype(bitwidth, signed)", int_dtype);

  define_builtin(module, "to_tensor(x)", [](Arg value) {
    const std::optional<Operand> operand = as_operand(value);
    if (!operand) throw not_an_operand("this function", value);
    return value.as<TileObject>() != nullptr ? value : wrap(to_tile(emitter(), *operand));
  });
  define_builtin(module, "cast(input, dtype, fp_downcast_rounding=None, bitcast=False)",
                 cast_function);
  define_library_support(module);
}

}  // namespace kp::frontend
