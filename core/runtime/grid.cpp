#include "runtime/grid.h"

#include "python/containers.h"
#include "python/operations.h"

namespace kp::runtime {
namespace {

int32_t parse_size(const py::Value& size, size_t axis, const DeviceProfile& profile) {
  if (!py::has_index(size)) {
    throw error("TypeError", "the grid's size on axis {} must be an int, not {} ({})", axis,
                py::type_name(size), py::repr(size))
        .help(size.is_float() ? "`/` gives a float: count blocks with `triton.cdiv(n, BLOCK)`"
                              : "write the grid as a tuple of ints, such as `(rows, columns)`");
  }
  const py::Value count = py::to_index(size);
  if (py::less_than(count, 0)) {
    throw error("ValueError", "the grid's size on axis {} is negative: {}", axis, py::repr(count));
  }
  if (py::less_than(profile.max_grid[axis], count)) {
    throw error("RuntimeError", "the grid has {} programs on axis {}, where the GPU allows {}",
                py::repr(count), axis, profile.max_grid[axis])
        .help(axis == 0 ? "give each program a larger block"
                        : kp::format("put the largest size on axis 0, which allows {}",
                                     profile.max_grid[0]));
  }
  return static_cast<int32_t>(count.int_value());
}

}  // namespace

Grid parse_grid(const py::Value& sizes, const DeviceProfile& profile) {
  if (!py::is_iterable(sizes) || sizes.as<py::Str>() != nullptr) {
    throw error("TypeError", "the grid must be a tuple of ints, not {}", py::type_name(sizes))
        .help(sizes.is_small_int()
                  ? kp::format("a tuple of one size needs its comma: `({},)`", py::str(sizes))
                  : "write `kernel[(blocks,)](...)`, or give a function that returns such a tuple");
  }
  const std::vector<py::Value> items = py::to_vector(sizes);
  Grid grid{1, 1, 1};
  if (items.empty() || items.size() > grid.size()) {
    throw error("ValueError", "the grid must have 1 to 3 dimensions, but {} has {}",
                py::repr(sizes), items.size())
        .help(items.empty() ? "a single program is `(1,)`"
                            : "multiply some sizes together, and part them again in the kernel "
                              "with `//` and `%`");
  }
  for (size_t axis = 0; axis < items.size(); ++axis) {
    grid[axis] = parse_size(items[axis], axis, profile);
  }
  return grid;
}

}  // namespace kp::runtime
