#include "frontend/values/loop_range.h"

#include "frontend/compilation.h"
#include "frontend/values/arguments.h"
#include "python/numbers.h"

namespace kp::frontend {
namespace {

using py::Arg;

constexpr int64_t kMostStages = 1 << 16;

py::Value checked_bound(const py::Value& bound, bool is_unrolled) {
  auto* object = bound.as<TileObject>();
  if (object != nullptr && is_unrolled) {
    throw not_a_constant("each bound of tl.static_range", *object)
        .note("`range` takes run-time bounds");
  }
  const bool is_valid = object == nullptr ? py::is_integer(bound)
                                          : object->tile().is_integer() &&
                                                object->tile().shape().element_count() == 1;
  if (is_valid) return object != nullptr ? bound : py::unboxed(bound);
  throw error("TypeError", "the bounds of a loop must be integer scalars, but got {}",
              describe_value(bound))
      .help("divide with `//` or `tl.cdiv`, not `/`; reduce a tile with `tl.max`")
      .at(Compilation::current().source_of(bound));
}

// The other options only guide a GPU compiler's scheduling.
py::Value make_range(Arg first, Arg second, Arg step, std::optional<Count> num_stages,
                     std::optional<Count> /*unroll*/, bool /*single_buffer*/, bool /*flatten*/,
                     bool /*specialize*/, bool /*disable_licm*/) {
  const auto range = py::make<LoopRange>(LoopRange::py_type, first, second, step);
  if (num_stages && (num_stages->value < 0 || num_stages->value > kMostStages)) {
    throw error("ValueError", "`num_stages` cannot be {}", num_stages->value)
        .at(num_stages->source);
  }
  if (num_stages) range->num_stages = static_cast<int>(num_stages->value);
  return range;
}

void define_range(py::Namespace& type) {
  type.constructor(
      "range(arg1, arg2=None, step=None, num_stages=None, loop_unroll_factor=None, "
      "disallow_acc_multi_buffer=False, flatten=False, warp_specialize=False, disable_licm=False)",
      make_range);
}

void define_static_range(py::Namespace& type) {
  type.constructor("static_range(arg1, arg2=None, step=None)", [](Arg first, Arg second, Arg step) {
    return py::make<LoopRange>(LoopRange::static_type, first, second, step);
  });
}

}  // namespace

py::Type LoopRange::py_type =
    py::Type::native<LoopRange>("triton.language.core.range", define_range);
py::Type LoopRange::static_type =
    py::Type::native<LoopRange>("triton.language.core.static_range", define_static_range);

LoopRange::LoopRange(py::Type& type, const py::Value& first, const py::Value& second,
                     const py::Value& step)
    : Object(type) {
  const Compilation& compilation = Compilation::current(kp::format("`tl.{}`", type.name()));
  start = second.is_none() ? 0 : checked_bound(first, is_unrolled());
  end = checked_bound(second.is_none() ? first : second, is_unrolled());
  this->step = step.is_none() ? 1 : checked_bound(step, is_unrolled());
  if (py::is_integer(step) && py::integer_sign(step) == 0) {
    throw error("ValueError", "the step of a loop cannot be 0").at(compilation.source_of(step));
  }
}

}  // namespace kp::frontend
