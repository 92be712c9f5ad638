#include "frontend/rules/collectives.h"

#include <bit>

#include "frontend/bindings/bindings.h"
#include "frontend/compilation.h"
#include "ir/ptx/reader.h"

namespace kp::frontend {
namespace {

using py::Arg;
using py::Value;

constexpr int64_t kLargestPack = 1024;

/// Calls a function of scalars, and says whether it gave a tuple.
Tiles call_on_scalars(Arg function, const Tiles& scalars, bool* gave_tuple = nullptr) {
  const Value result = py::call(function, py::Args(wrap_tuple(scalars).as<py::Tuple>()->items()));
  const auto members = py::sequence_items(result);
  if (gave_tuple != nullptr) *gave_tuple = members.has_value();
  Tiles tiles;
  for (const Value& member : members.value_or(std::span(&result, 1))) {
    auto* object = member.as<TileObject>();
    if (object == nullptr) throw not_an_operand("the result of a function of scalars", member);
    tiles.push_back(object->tile());
  }
  return tiles;
}

Tiles tiles_of(std::string_view user, Arg input) {
  Tiles tiles;
  for (const Value& member : py::sequence_items(input).value_or(std::span(&input, 1))) {
    auto* object = member.as<TileObject>();
    if (object == nullptr) {
      throw error("TypeError", "{} needs tiles, but got {}", user, describe_value(member))
          .at(Compilation::current().source_of(member));
    }
    tiles.push_back(object->tile());
  }
  return tiles;
}

Value wrap_results(const Tiles& results, bool as_tuple) {
  return as_tuple ? wrap_tuple(results) : wrap(results[0]);
}

Value reduce_function(Arg input, std::optional<Count> axis, Arg combine, bool keep_dims) {
  const Tiles results =
      reduce(emitter(), tiles_of("a reduction", input), axis, keep_dims,
             [&](const Tiles& scalars) { return call_on_scalars(combine, scalars); });
  return wrap_results(results, py::sequence_items(input).has_value());
}

Value scan_function(Arg input, Count axis, Arg combine, bool reverse) {
  const Tiles results =
      scan(emitter(), tiles_of("a scan", input), axis, reverse,
           [&](const Tiles& scalars) { return call_on_scalars(combine, scalars); });
  return wrap_results(results, py::sequence_items(input).has_value());
}

int pack_size(const Count& pack) {
  if (pack.value >= 1 && pack.value <= kLargestPack) return static_cast<int>(pack.value);
  throw error("ValueError", "`pack` must be from 1 to {}, but is {}", kLargestPack, pack.value)
      .at(pack.source);
}

Value map_function(Arg function, Tiles inputs, Count pack) {
  bool gave_tuple = false;
  const Tiles results = map_elements(
      emitter(), std::move(inputs), {pack_size(pack)},
      [&](const Tiles& scalars) { return call_on_scalars(function, scalars, &gave_tuple); });
  return wrap_results(results, gave_tuple);
}

Value inline_assembly_function(std::string_view text, std::string_view constraints, Tiles inputs,
                               ResultTypes results, bool /*is_pure*/, Count pack) {
  if (!std::has_single_bit(static_cast<unsigned>(pack_size(pack)))) {
    throw error("ValueError", "`pack` must be a power of two, but is {}", pack.value)
        .at(pack.source);
  }
  const ir::MapAttr assembly{pack_size(pack), std::string(text), std::string(constraints)};
  return wrap_results(inline_assembly(emitter(), std::move(inputs), assembly, results.elements),
                      results.is_tuple);
}

}  // namespace

void define_collective_functions(py::Namespace& module) {
  define_builtin(module, "reduce(input, axis, combine_fn, keep_dims=False)", reduce_function);
  define_builtin(module, "associative_scan(input, axis, combine_fn, reverse=False)", scan_function);
  define_builtin(module, "map_elementwise(scalar_fn, *args, pack=1)", map_function);
  define_builtin(module, "inline_asm_elementwise(asm, constraints, args, dtype, is_pure, pack)",
                 inline_assembly_function);
  module.def("_ptx_instructions()", [] {
    const py::Ref<py::List> rows = py::make<py::List>();
    for (const auto& [name, summary] : ir::ptx::supported_instructions()) {
      rows->append(py::Tuple::of({name, summary}));
    }
    return rows;
  });
  define_builtin(module, "gather(src, index, axis)", [](Tile source, Tile indices, Count axis) {
    return wrap(gather(emitter(), source, indices, axis));
  });
  define_builtin(module, "histogram(input, num_bins, mask=None)",
                 [](Tile input, Count bins, std::optional<Tile> mask) {
                   return wrap(histogram(emitter(), input, bins, mask));
                 });
  define_builtin(module, "_resolve_axis(input, axis)",
                 [](Tile input, Count axis) { return resolve_axis(axis, input.rank(), input); });
}

}  // namespace kp::frontend
