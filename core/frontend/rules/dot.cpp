#include "frontend/rules/dot.h"

#include <algorithm>

#include "frontend/rules/arithmetic.h"
#include "frontend/rules/casts.h"
#include "frontend/rules/shapes.h"
#include "frontend/target.h"

namespace kp::frontend {
namespace {

void check_depth(Emitter& emitter, const Tile& a, const Tile& b) {
  const int32_t least = bit_width(a.scalar()) == 8 ? 32 : 16;
  if (a.shape()[a.rank() - 1] >= least) return;
  Error problem =
      error("ValueError", "tl.dot needs an inner size K of at least {}, but got {} and {}", least,
            describe(a), describe(b))
          .help(
              "use a larger block and mask the loads with `other=0.0`, or write "
              "`tl.sum(a[:, :, None] * b[None, :, :], axis=1)`");
  if (!Target::current().is_cpu) throw problem;
  emitter.warn(
      std::move(problem).note("a GPU rejects this; it runs because the tensors are on the CPU"));
}

using enum ScalarType;

void check_input_types(const Tile& a, const Tile& b) {
  for (const Tile* input : {&a, &b}) {
    require_number("tl.dot", *input);
    if (input->is_float() || input->holds(I8)) continue;
    throw error("TypeError", "tl.dot takes floats or int8, but got {}", describe(*input))
        .help(kp::format("convert it first, as in `{}.to(tl.float32)`", code_of(input->source)))
        .at(input->source);
  }
  if (a.scalar() == b.scalar() || (is_fp8(a.scalar()) && is_fp8(b.scalar()))) return;
  const bool narrow_a = bit_width(a.scalar()) > bit_width(b.scalar()) && b.is_float();
  throw error("TypeError", "tl.dot needs one element type, but got {} and {}", describe(a),
              describe(b))
      .help(kp::format("convert one of them, as in `{}.to(tl.{})`",
                       code_of((narrow_a ? a : b).source), name_of((narrow_a ? b : a).scalar())));
}

ir::Shape product_shape(const Tile& a, const Tile& b) {
  const int rank = a.rank();
  if (rank < 2 || b.rank() != rank ||
      !std::equal(a.shape().begin(), a.shape().end() - 2, b.shape().begin())) {
    throw error("ValueError", "tl.dot needs shapes [..., M, K] and [..., K, N], but got {} and {}",
                describe(a), describe(b))
        .help(std::min(rank, b.rank()) < 2
                  ? "for a matrix and a vector, write `tl.sum(matrix * vector[None, :], axis=1)`"
                  : "the leading axes are batches, and must be equal");
  }
  const int32_t depth = a.shape()[rank - 1];
  if (depth != b.shape()[rank - 2]) {
    throw error("ValueError",
                "the inner sizes of tl.dot differ: {} has shape {} and {} has shape {}",
                quoted(a.source, "the first input"), to_string(a.shape()),
                quoted(b.source, "the second"), to_string(b.shape()))
        .help(depth == b.shape()[rank - 1]
                  ? kp::format("transpose the second input: `tl.trans({})`", code_of(b.source))
                  : "it multiplies [M, K] by [K, N]");
  }
  std::vector<Count> sizes;
  for (const int32_t size : a.shape()) sizes.push_back({size});
  sizes.back() = {b.shape()[rank - 1]};
  return make_shape(sizes);
}

ScalarType product_type(ScalarType input, std::optional<ScalarType> requested) {
  if (input == I8) return I32;
  const bool has_choice = input == F16 || is_fp8(input);
  if (requested == BF16 || (has_choice && requested && requested != F16 && requested != F32)) {
    throw error("TypeError", "tl.dot cannot give {}", name_of(*requested))
        .help(kp::format("leave `out_dtype` out, and convert the result with `.to(tl.{})`",
                         name_of(*requested)));
  }
  if (has_choice) return requested.value_or(F32);
  return input == F64 ? F64 : F32;
}

void check_accumulator(const Tile& accumulator, const ir::Type& product,
                       std::optional<ScalarType> requested) {
  if (accumulator.type != product) {
    throw error("TypeError", "the product is {}, but the accumulator is {}", to_string(product),
                describe(accumulator))
        .help(kp::format("start from `tl.zeros({}, dtype=tl.{})`", to_string(product.shape),
                         to_string(product.element)))
        .at(accumulator.source);
  }
  if (accumulator.scalar() != requested.value_or(F32)) {
    throw error("TypeError", "the accumulator {} does not have the type `out_dtype`, which is {}",
                describe(accumulator), name_of(requested.value_or(F32)))
        .help(kp::format("pass `out_dtype=tl.{}`", name_of(accumulator.scalar())))
        .at(accumulator.source);
  }
}

/// The IR has one batch axis at most.
Tile merge_batches(Emitter& emitter, const Tile& tile) {
  if (tile.rank() <= 3) return tile;
  const int32_t rows = tile.shape()[tile.rank() - 2];
  const int32_t columns = tile.shape()[tile.rank() - 1];
  const auto batches = static_cast<int32_t>(tile.shape().element_count() / rows / columns);
  return reshape(emitter, tile, {batches, rows, columns});
}

}  // namespace

Tile dot(Emitter& emitter, Tile a, Tile b, const std::optional<Tile>& accumulator,
         ir::DotAttr attribute, std::optional<ScalarType> out_type) {
  check_input_types(a, b);
  if (a.holds(F8E4B15) || b.holds(F8E4B15)) {
    a = cast(emitter, a, {F16});
    b = cast(emitter, b, {F16});
  }
  const ir::Type product{{product_type(a.scalar(), out_type)}, product_shape(a, b)};
  check_depth(emitter, a, b);
  if (accumulator) check_accumulator(*accumulator, product, out_type);
  const Tile start = merge_batches(emitter, accumulator ? *accumulator : zeros(emitter, product));
  a = merge_batches(emitter, a);
  b = merge_batches(emitter, b);
  const Tile result = emitter.tile(emitter.builder.dot(a.id, b.id, start.id, attribute));
  return reshape(emitter, result, product.shape);
}

}  // namespace kp::frontend
