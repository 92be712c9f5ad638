#include <algorithm>

#include "python/library.h"
#include "python/native.h"
#include "python/numbers.h"
#include "python/objects/collections.h"
#include "python/objects/comparison.h"
#include "python/objects/iterators.h"

namespace kp::py {
namespace {

uint64_t magnitude(int64_t value) { return value < 0 ? 0 - static_cast<uint64_t>(value) : value; }

/// How far `to` lies beyond `from` in the direction of `step`.
uint64_t distance(int64_t from, int64_t to, int64_t step) {
  return step > 0 ? static_cast<uint64_t>(to) - from : static_cast<uint64_t>(from) - to;
}

uint64_t count_steps(int64_t start, int64_t stop, int64_t step) {
  if (step > 0 ? start >= stop : start <= stop) return 0;
  return (distance(start, stop, step) - 1) / magnitude(step) + 1;
}

/// A slice's bound as None or a small int, saturated if it is larger.
Value plain_bound(const Value& bound) {
  if (bound.is_none()) return bound;
  if (!has_index(bound)) {
    throw Error("TypeError", "slice indices must be integers or None or have an __index__ method");
  }
  const Value index = to_index(bound);
  return index.is_small_int() ? std::max(index.int_value(), -INT64_MAX)
                              : integer_sign(index) * INT64_MAX;
}

Slice::Indices clamp_slice(const Slice& slice, FunctionRef<int64_t()> measure) {
  const Value start = plain_bound(slice.start);
  const Value stop = plain_bound(slice.stop);
  const int64_t step = slice.step.is_none() ? 1 : plain_bound(slice.step).int_value();
  if (step == 0) throw Error("ValueError", "slice step cannot be zero");
  const int64_t length = measure();
  const int64_t lowest = step > 0 ? 0 : -1;
  const int64_t highest = length + lowest;
  const auto place = [&](const Value& bound, int64_t omitted) {
    if (bound.is_none()) return omitted;
    const int64_t index = bound.int_value();
    return std::clamp(index < 0 ? index + length : index, lowest, highest);
  };
  const int64_t first = place(start, step > 0 ? lowest : highest);
  const int64_t last = place(stop, step > 0 ? highest : lowest);
  return {first, last, step, static_cast<int64_t>(count_steps(first, last, step))};
}

Ref<Tuple> parts_of(const Slice& slice) { return Tuple::of({slice.start, slice.stop, slice.step}); }

/// The same for ranges with the same items.
Ref<Tuple> essence_of(const Range& range) {
  const uint64_t count = count_steps(range.start, range.stop, range.step);
  return Tuple::of({count, count > 0 ? range.start : None, count > 1 ? range.step : None});
}

}  // namespace

Type Slice::py_type = Type::native<Slice>("slice", define_slice);
Type Range::py_type = Type::native<Range>("range", define_range);

Slice::Indices Slice::indices(int64_t length) const {
  return clamp_slice(*this, [&] { return length; });
}

Slice::Indices Slice::indices_in(Object& sequence) const {
  return clamp_slice(*this, [&] { return sequence.len(); });
}

Value Slice::compare(CompareOperator op, const Value& other) {
  const Slice* right = other.as<Slice>();
  return right ? compare_op(op, parts_of(*this), parts_of(*right)) : Value();
}

int64_t Slice::hash() { return parts_of(*this)->hash(); }

std::string Slice::repr() { return "slice" + parts_of(*this)->repr(); }

void Slice::visit_references(Visitor& visit) {
  visit(start);
  visit(stop);
  visit(step);
}

Range::Range(int64_t start, int64_t stop, int64_t step)
    : Object(py_type), start(start), stop(stop), step(step) {
  if (step == 0) throw Error("ValueError", "range() arg 3 must not be zero");
}

Value Range::compare(CompareOperator op, const Value& other) {
  const Range* right = other.as<Range>();
  if (right == nullptr || !is_equality(op)) return {};
  return compare_op(op, essence_of(*this), essence_of(*right));
}

Value Range::get_item(const Value& key) {
  const auto scaled = [&](int64_t count) { return binary_op(BinaryOperator::Mul, count, step); };
  const auto item = [&](int64_t index) {
    return as_int(binary_op(BinaryOperator::Add, start, scaled(index)));
  };
  if (const Slice* slice = key.as<Slice>()) {
    const Slice::Indices part = slice->indices(len());
    return make<Range>(item(part.start), item(part.stop), as_int(scaled(part.step)));
  }
  const int64_t index = as_int(key);
  if (index < -len() || index >= len())
    throw Error("IndexError", "range object index out of range");
  return item(index < 0 ? index + len() : index);
}

bool Range::contains(const Value& item) {
  if (!item.is_small_int()) return !is_big_int(item) && Object::contains(item);
  const int64_t value = item.int_value();
  const bool within = step > 0 ? value >= start && value < stop : value <= start && value > stop;
  return within && distance(start, value, step) % magnitude(step) == 0;
}

int64_t Range::len() { return as_int(count_steps(start, stop, step)); }

Value Range::iter() { return make<RangeIterator>(start, step, count_steps(start, stop, step)); }

int64_t Range::hash() { return essence_of(*this)->hash(); }

std::string Range::repr() {
  return step == 1 ? kp::format("range({}, {})", start, stop)
                   : kp::format("range({}, {}, {})", start, stop, step);
}

}  // namespace kp::py
