#include "frontend/rules/collectives.h"

#include <utility>

#include "frontend/rules/arithmetic.h"
#include "frontend/rules/casts.h"
#include "ir/ptx/reader.h"
#include "ir/queries.h"

namespace kp::frontend {
namespace {

struct ScalarRegion {
  ir::Region region;
  Tiles results;
};

/// `parameters` only lend their element types.
ScalarRegion build_region(Emitter& emitter, Tiles parameters, ScalarFunction function) {
  ScalarRegion built;
  for (Tile& parameter : parameters) {
    parameter.type.shape = {};
    parameter.id = emitter.builder.add_argument(built.region, lowered(parameter.type));
  }
  // An overflow check would make every sum a function of several ops.
  const bool checked = std::exchange(emitter.checks_overflow, false);
  const bool was_inside = std::exchange(emitter.is_in_scalar_function, true);
  emitter.builder.append_to(built.region, [&] { built.results = function(parameters); });
  emitter.checks_overflow = checked;
  emitter.is_in_scalar_function = was_inside;
  built.region.yields = ids_of(built.results);
  // A GPU calls the function as often as its threads hold copies of an element.
  for_each_op(built.region, [](const ir::Op& op) {
    if (effect_of(op.kind) != ir::Effect::Writes) return;
    throw error("ValueError", "a function that combines or maps elements cannot write to memory")
        .help("return the values, and store the tile that comes of them");
  });
  return built;
}

ir::Region build_combiner(Emitter& emitter, const Tiles& inputs, ScalarFunction combine) {
  Tiles parameters = inputs;
  parameters.insert(parameters.end(), inputs.begin(), inputs.end());
  ScalarRegion built = build_region(emitter, std::move(parameters), combine);
  if (built.results.size() != inputs.size()) {
    throw error("TypeError", "the combine function returns {} values for {} inputs",
                built.results.size(), inputs.size())
        .help("it takes all the left values, then all the right ones, and returns one per input");
  }
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (built.results[i].type == ir::Type{inputs[i].type.element}) continue;
    throw error("TypeError", "the combine function returns {} for the elements of {}",
                to_string(built.results[i].type), describe(inputs[i]))
        .help(kp::format("it must return a scalar of the same type: convert its result with "
                         "`.to(tl.{})`, or convert the input first",
                         to_string(inputs[i].type.element)));
  }
  return std::move(built.region);
}

void check_inputs(const Tiles& inputs) {
  if (inputs.empty()) throw error("ValueError", "there is no tile to combine");
  for (const Tile& input : inputs) {
    require_number("a reduction or scan", input);
    if (input.shape() == inputs[0].shape()) continue;
    throw error("ValueError", "tiles that are combined together need one shape, but got {} and {}",
                describe(inputs[0]), describe(input))
        .help("broadcast them first, with `tl.broadcast`");
  }
}

Tiles results_like(Emitter& emitter, Tiles patterns, const ir::Values& ids) {
  for (size_t i = 0; i < ids.size(); ++i) patterns[i] = emitter.like(patterns[i], ids[i]);
  return patterns;
}

}  // namespace

Tiles reduce(Emitter& emitter, Tiles inputs, std::optional<Count> axis, bool keep_dims,
             ScalarFunction combine) {
  check_inputs(inputs);
  const ir::Shape shape = inputs[0].shape();
  const int along = axis ? resolve_axis(*axis, shape.rank(), inputs[0]) : 0;
  if (!axis) {
    const auto count = static_cast<int32_t>(shape.element_count());
    for (Tile& input : inputs) input = reshape(emitter, input, {count});
  }
  ir::Region combiner = build_combiner(emitter, inputs, combine);
  Tiles results = results_like(emitter, inputs,
                               emitter.builder.reduce(ids_of(inputs), along, std::move(combiner)));
  for (Tile& result : results) {
    result.source = {};
    while (keep_dims && result.rank() < shape.rank()) result = expand_dims(emitter, result, along);
  }
  return results;
}

Tiles scan(Emitter& emitter, const Tiles& inputs, const Count& axis, bool reverse,
           ScalarFunction combine) {
  check_inputs(inputs);
  const ir::ScanAttr attribute{resolve_axis(axis, inputs[0].rank(), inputs[0]), reverse};
  ir::Region combiner = build_combiner(emitter, inputs, combine);
  return results_like(emitter, inputs,
                      emitter.builder.scan(ids_of(inputs), attribute, std::move(combiner)));
}

Tiles map_elements(Emitter& emitter, Tiles inputs, ir::MapAttr attribute, ScalarFunction function) {
  broadcast_together(emitter, inputs);
  const size_t pack = attribute.pack;
  if (inputs.empty() || inputs[0].shape().element_count() % attribute.pack != 0) {
    throw error("ValueError", "`pack` is {}, which needs inputs with a multiple of {} elements",
                pack, pack);
  }
  Tiles parameters;
  for (const Tile& input : inputs) parameters.insert(parameters.end(), pack, input);
  ScalarRegion built = build_region(emitter, std::move(parameters), function);
  if (built.results.empty()) throw error("TypeError", "the function must return a scalar");
  Tiles outputs;
  for (size_t i = 0; i < built.results.size(); ++i) {
    if (i % pack == 0) outputs.push_back(built.results[i]);
    if (built.results.size() % pack != 0 ||
        built.results[i].type != ir::Type{outputs.back().type.element}) {
      throw error("TypeError", "the function must return {} scalars of one type for each result",
                  pack);
    }
  }
  return results_like(
      emitter, outputs,
      emitter.builder.map(std::move(attribute), ids_of(inputs), std::move(built.region)));
}

/// Assembly whose results are unused is dropped, so what it orders becomes an op of its own. A
/// fence is assembly that holds a barrier, which also prints it as impure.
static void keep_ordering(ir::Builder& builder, std::string_view assembly) {
  const auto mentions = [&](std::string_view word) { return assembly.find(word) != assembly.npos; };
  if (!mentions("membar") && !mentions("fence")) {
    if (mentions("bar.") || mentions("barrier.")) builder.barrier();
    return;
  }
  const ir::Type word{{ScalarType::I32}};
  ir::Region region = builder.make_region({word});
  builder.append_to(region, [&] { builder.barrier(); });
  region.yields = region.arguments;
  builder.map({1, "fence.acq_rel.sys; mov.b32 $0, $1;", "=r,r"}, {builder.constant(word, 0)},
              std::move(region));
}

Tiles inline_assembly(Emitter& emitter, Tiles inputs, const ir::MapAttr& assembly,
                      std::span<const ir::ElementType> results) {
  if (results.empty())
    throw error("ValueError", "inline assembly needs a `dtype` for at least one result");
  keep_ordering(emitter.builder, assembly.assembly);
  std::vector<ir::ElementType> elements;
  for (const ir::ElementType result : results) elements.push_back(lowered({result}).element);
  const auto translate = [&](const Tiles& scalars) {
    Tiles yields;
    for (const ir::ValueId id :
         ir::ptx::read_inline_assembly(emitter.builder, assembly, ids_of(scalars), elements)) {
      yields.push_back({id, {results[yields.size() / assembly.pack]}});
    }
    return yields;
  };
  broadcast_together(emitter, inputs);
  if (!inputs.empty() && (inputs[0].rank() > 0 || assembly.pack == 1)) {
    return map_elements(emitter, std::move(inputs), assembly, translate);
  }
  // A scalar fills its whole pack, and only the first element of each result counts.
  Tiles copies;
  for (const Tile& input : inputs) copies.insert(copies.end(), assembly.pack, input);
  const Tiles yields = translate(copies);
  Tiles outputs;
  for (size_t i = 0; i < yields.size(); i += assembly.pack) outputs.push_back(yields[i]);
  return outputs;
}

Tile gather(Emitter& emitter, const Tile& source, const Tile& indices, const Count& axis) {
  if (!indices.is_integer()) {
    throw error("TypeError", "tl.gather needs integer indices, but got {}", describe(indices))
        .at(indices.source);
  }
  const int along = resolve_axis(axis, source.rank(), source);
  ir::Shape expected = source.shape();
  if (indices.rank() == source.rank()) expected[along] = indices.shape()[along];
  if (indices.shape() != expected) {
    throw error("ValueError", "the shapes of {} and its indices {} may differ only along axis {}",
                describe(source), describe(indices), along)
        .help("give the indices the other axes with `tl.broadcast_to`")
        .at(indices.source);
  }
  return emitter.like(source, emitter.builder.gather(source.id, indices.id, along));
}

Tile histogram(Emitter& emitter, const Tile& input, const Count& bins, std::optional<Tile> mask) {
  if (!input.is_integer() || input.rank() != 1) {
    throw error("TypeError", "tl.histogram needs a 1-D tile of integers, but got {}",
                describe(input))
        .help("flatten it with `tl.ravel`, and turn floats into bin numbers with `.to(tl.int32)`")
        .at(input.source);
  }
  const int32_t count = make_shape({&bins, 1})[0];
  const Tile values = cast(emitter, input, {ScalarType::I32});
  if (!mask) return emitter.tile(emitter.builder.histogram(values.id, count));
  require_boolean("a mask", *mask);
  const Tile lanes = broadcast_to(emitter, *mask, input.shape());
  return emitter.tile(emitter.builder.histogram(values.id, count, lanes.id));
}

}  // namespace kp::frontend
