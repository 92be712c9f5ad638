#include "frontend/rules/shapes.h"

#include <algorithm>

#include "frontend/bindings/bindings.h"
#include "frontend/rules/casts.h"

namespace kp::frontend {
namespace {

using py::Value;

int grid_axis(const Count& axis) {
  if (axis.value >= 0 && axis.value <= 2) return static_cast<int>(axis.value);
  throw error("ValueError", "a grid has the axes 0, 1 and 2, but got {}", axis.value)
      .help("for more axes, fold several into one and take them apart with `//` and `%`")
      .at(axis.source);
}

Value expand_all(Tile input, Counts axes) {
  const int rank = input.rank() + static_cast<int>(axes.size());
  std::vector<int> resolved;
  for (const Count& axis : axes) resolved.push_back(resolve_axis(axis, rank, input));
  std::sort(resolved.begin(), resolved.end());
  if (std::adjacent_find(resolved.begin(), resolved.end()) != resolved.end()) {
    throw error("ValueError", "tl.expand_dims got an axis twice: ({})", kp::join(resolved));
  }
  for (const int axis : resolved) input = expand_dims(emitter(), input, axis);
  return wrap(input);
}

void define_makers(py::Namespace& module) {
  define_builtin(module, "program_id(axis)", [](Count axis) {
    return wrap(emitter().tile(emitter().builder.program_id(grid_axis(axis))));
  });
  define_builtin(module, "num_programs(axis)", [](Count axis) {
    return wrap(emitter().tile(emitter().builder.num_programs(grid_axis(axis))));
  });
  define_builtin(module, "arange(start, end)",
                 [](Count start, Count end) { return wrap(arange(emitter(), start, end)); });
  define_builtin(module, "full(shape, value, dtype)",
                 [](ir::Shape shape, Operand value, ir::ElementType dtype) {
                   return wrap(full(emitter(), value, {dtype, shape}));
                 });
  define_builtin(module, "zeros(shape, dtype)", [](ir::Shape shape, ir::ElementType dtype) {
    return wrap(zeros(emitter(), {dtype, shape}));
  });
  define_builtin(module, "zeros_like(input)",
                 [](Tile input) { return wrap(zeros(emitter(), input.type)); });
}

}  // namespace

void define_shape_functions(py::Namespace& module) {
  define_makers(module);
  define_builtin(module, "broadcast(input, other)", [](Tile a, Tile b) {
    broadcast_together(emitter(), {&a, &b});
    return wrap_tuple({a, b});
  });
  define_builtin(module, "broadcast_to(input, *shape)", [](Tile input, SpreadCounts shape) {
    return wrap(broadcast_to(emitter(), input, make_shape(shape.values)));
  });
  define_builtin(module, "expand_dims(input, axis)", expand_all);
  // Keeping the order is always allowed.
  define_builtin(module, "reshape(input, *shape, can_reorder=False)",
                 [](Tile input, SpreadCounts shape, bool /*can_reorder*/) {
                   return wrap(reshape(emitter(), input, make_shape(shape.values)));
                 });
  define_builtin(module, "item(input)",
                 [](Tile input) { return wrap(reshape(emitter(), input, {})); });
  define_builtin(module, "permute(input, *dims)", [](Tile input, SpreadCounts order) {
    return wrap(permute(emitter(), input, order.values));
  });
  define_builtin(module, "trans(input, *dims)", [](Tile input, SpreadCounts order) {
    return wrap(order.values.empty() ? transpose(emitter(), input)
                                     : permute(emitter(), input, order.values));
  });
  define_builtin(module, "_cat_in_any_order(input, other)",
                 [](Tile a, Tile b) { return wrap(concatenate(emitter(), a, b)); });
  define_builtin(module, "join(a, b)", [](Tile a, Tile b) { return wrap(join(emitter(), a, b)); });
  define_builtin(module, "split(a)", [](Tile input) {
    const auto [first, second] = split(emitter(), input);
    return wrap_tuple({first, second});
  });
}

}  // namespace kp::frontend
