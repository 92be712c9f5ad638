// The constructors and methods of `tuple`, `list`, `range` and `slice`.

#include <algorithm>

#include "python/builtins/sorting.h"
#include "python/library.h"
#include "python/native.h"

namespace kp::py {
namespace {

using Bound = std::optional<int64_t>;

/// Ask again after each comparison, which may have changed a list.
std::span<const Value> items_of(const Value& sequence) {
  if (const auto items = sequence_items(sequence)) return *items;
  throw error("TypeError", "expected a list or a tuple, not {}", type_name(sequence));
}

size_t clamped(int64_t index, size_t size) {
  const auto length = static_cast<int64_t>(size);
  return static_cast<size_t>(std::clamp<int64_t>(index < 0 ? index + length : index, 0, length));
}

std::optional<size_t> position_of(const Value& sequence, const Value& wanted, Bound start = {},
                                  Bound stop = {}) {
  const size_t size = items_of(sequence).size();
  const size_t end = stop ? clamped(*stop, size) : size;
  for (size_t i = clamped(start.value_or(0), size); i < std::min(end, items_of(sequence).size());
       ++i) {
    if (equals(Value(items_of(sequence)[i]), wanted)) return i;
  }
  return std::nullopt;
}

void define_searches(Namespace& type) {
  type.def("index(self, value, start=?, stop=?, /)",
           [](Arg self, Arg wanted, Bound start, Bound stop) {
             if (const auto position = position_of(self, wanted, start, stop)) return *position;
             throw self.as<Tuple>() ? error("ValueError", "tuple.index(x): x not in tuple")
                                    : error("ValueError", "{} is not in list", repr(wanted));
           });
  type.def("count(self, value, /)", [](Arg self, Arg wanted) {
    int64_t count = 0;
    for (size_t i = 0; i < items_of(self).size(); ++i)
      count += equals(Value(items_of(self)[i]), wanted);
    return count;
  });
}

Value pop(List& self, int64_t index) {
  if (self.items.empty()) throw error("IndexError", "pop from empty list");
  const auto place = self.items.begin() + wrap_index(index, self.items.size(), "pop");
  Value item = std::move(*place);
  self.items.erase(place);
  return item;
}

void remove(List& self, Arg wanted) {
  const auto position = position_of(&self, wanted);
  if (!position) throw error("ValueError", "list.remove(x): x not in list");
  pop(self, static_cast<int64_t>(*position));
}

/// The items are released only once the list is in order again.
void clear(List& self) { std::exchange(self.items, {}).clear(); }

int64_t range_index(Range& self, Arg wanted) {
  if (!self.contains(wanted)) throw error("ValueError", "{} is not in range", repr(wanted));
  return as_int(binary_op(BinaryOperator::FloorDiv,
                          binary_op(BinaryOperator::Sub, to_int(wanted), self.start), self.step));
}

}  // namespace

void define_tuple(Namespace& type) {
  type.constructor("tuple(iterable=(), /)", [](Arg items) { return Tuple::of(to_vector(items)); });
  define_searches(type);
}

void define_list(Namespace& type) {
  type.constructor("list()", [](const Args&) { return make<List>(); });
  type.def("__init__(self, iterable=?, /)", [](List& self, Arg items) {
    clear(self);
    if (items) self.extend(items);
  });
  define_searches(type);
  type.def("append(self, item, /)", [](List& self, Arg item) { self.append(item); });
  type.def("extend(self, iterable, /)", [](List& self, Arg items) { self.extend(items); });
  type.def("insert(self, index, item, /)", [](List& self, int64_t index, Arg item) {
    const size_t place = clamped(index, self.items.size());
    self.append(item);
    std::rotate(self.items.begin() + place, self.items.end() - 1, self.items.end());
  });
  type.def("pop(self, index=-1, /)", pop);
  type.def("remove(self, value, /)", remove);
  type.def("clear(self)", clear);
  type.def("copy(self)", [](List& self) { return make<List>(self.items); });
  type.def("reverse(self)", [](List& self) { std::reverse(self.items.begin(), self.items.end()); });
  type.def("sort(self, *, key=None, reverse=False)", sort_list);
}

void define_range(Namespace& type) {
  type.constructor("range(start, stop=?, step=1, /)", [](Arg first, Arg stop, Arg step) {
    return make<Range>(stop ? as_int(first) : 0, as_int(stop ? stop : first), as_int(step));
  });
  type.property("start", [](Range& self) { return self.start; });
  type.property("stop", [](Range& self) { return self.stop; });
  type.property("step", [](Range& self) { return self.step; });
  type.def("index(self, value, /)", range_index);
  type.def("count(self, value, /)",
           [](Range& self, Arg wanted) { return int{self.contains(wanted)}; });
}

void define_slice(Namespace& type) {
  type.constructor("slice(start, stop=?, step=None, /)", [](Arg first, Arg stop, Arg step) {
    return make<Slice>(stop ? first : None, stop ? stop : first, step);
  });
  type.property("start", [](Slice& self) { return self.start; });
  type.property("stop", [](Slice& self) { return self.stop; });
  type.property("step", [](Slice& self) { return self.step; });
  type.def("indices(self, length, /)", [](Slice& self, int64_t length) {
    if (length < 0) throw error("ValueError", "length should not be negative");
    const Slice::Indices indices = self.indices(length);
    return Tuple::of({indices.start, indices.stop, indices.step});
  });
}

}  // namespace kp::py
