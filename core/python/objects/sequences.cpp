#include <bit>
#include <memory>

#include "python/library.h"
#include "python/native.h"
#include "python/objects/collections.h"
#include "python/objects/comparison.h"
#include "python/objects/dunders.h"
#include "python/objects/iterators.h"

namespace kp::py {
namespace {

using Values = std::vector<Value>;

void define_tuple_type(Namespace& type) {
  keep_operators(type, {BinaryOperator::Add, BinaryOperator::Mul});
  define_tuple(type);
}

void define_list_type(Namespace& type) {
  keep_operators(type, {BinaryOperator::Add, BinaryOperator::Mul});
  type.set("__hash__", None);
  define_list(type);
}

std::span<const Value> items_of(Tuple& tuple) { return tuple.items(); }
std::span<const Value> items_of(List& list) { return list.items; }

// These fetch the items afresh at each step, since comparing two of them may change a list.

template <typename Sequence>
Value compare_sequences(CompareOperator op, Sequence& left, const Value& other) {
  Sequence* right = other.as<Sequence>();
  if (right == nullptr) return {};
  if (is_equality(op) && left.len() != right->len()) return answer_equality(op, false);
  for (int64_t i = 0; i < left.len() && i < right->len(); ++i) {
    const Value mine = items_of(left)[i];
    const Value theirs = items_of(*right)[i];
    if (equals(mine, theirs)) continue;
    return is_equality(op) ? answer_equality(op, false) : compare_op(op, mine, theirs);
  }
  return holds(op, left.len(), right->len());
}

template <typename Sequence>
bool holds_item(Sequence& sequence, const Value& item) {
  for (int64_t i = 0; i < sequence.len(); ++i) {
    if (equals(Value(items_of(sequence)[i]), item)) return true;
  }
  return false;
}

template <typename Sequence>
Value step_through(Cursor& cursor) {
  const std::span<const Value> items = items_of(cursor.source_as<Sequence>());
  return cursor.position < items.size() ? items[cursor.position++] : Value();
}

/// The items of `+` or `*`, or nothing to decline.
template <typename Sequence>
std::optional<Values> combine(BinaryOperator op, Sequence& left, const Value& other,
                              bool reflected) {
  if (op == BinaryOperator::Mul && has_index(other)) {
    const int64_t times = as_int(other);
    return repeat<Values>(items_of(left), times);
  }
  Sequence* right = other.as<Sequence>();
  if (op != BinaryOperator::Add || right == nullptr || reflected) return std::nullopt;
  check_size(left.len() + right->len(), sizeof(Value));
  Values joined;
  joined.reserve(left.len() + right->len());
  for (const auto part : {items_of(left), items_of(*right)}) {
    joined.insert(joined.end(), part.begin(), part.end());
  }
  return joined;
}

}  // namespace

Type Tuple::py_type = Type::native<Tuple>("tuple", define_tuple_type);
Type List::py_type = Type::native<List>("list", define_list_type);

std::optional<std::span<const Value>> sequence_items(const Value& value) {
  if (Tuple* tuple = value.as<Tuple>()) return tuple->items();
  if (List* list = value.as<List>()) return list->items;
  return std::nullopt;
}

Tuple::Tuple(size_t size) : Object(py_type), size_(size) {
  std::uninitialized_default_construct_n(items().data(), size);
}

Tuple::~Tuple() { std::destroy_n(items().data(), size_); }

Ref<Tuple> Tuple::with_size(size_t size) {
  Ref<Tuple> tuple = new (::operator new(sizeof(Tuple) + size * sizeof(Value))) Tuple(size);
  track(*tuple);
  return tuple;
}

Ref<Tuple> Tuple::of(std::span<const Value> items) {
  Ref<Tuple> tuple = with_size(items.size());
  std::copy(items.begin(), items.end(), tuple->items().begin());
  return tuple;
}

Value Tuple::binary(BinaryOperator op, const Value& other, bool reflected) {
  const std::optional<Values> result = combine(op, *this, other, reflected);
  return result ? of(*result) : Value();
}

Value Tuple::compare(CompareOperator op, const Value& other) {
  return compare_sequences(op, *this, other);
}

Value Tuple::get_item(const Value& key) {
  if (const Slice* slice = key.as<Slice>()) {
    return of(take_slice<Values>(items(), slice->indices(len())));
  }
  return at(item_index(key, [&] { return size_; }, "tuple"));
}

bool Tuple::contains(const Value& item) { return holds_item(*this, item); }

Value Tuple::iter() { return make<Cursor>(this, step_through<Tuple>); }

/// The rounds of xxHash, with which sets of tuples come out in CPython's order.
int64_t Tuple::hash() {
  constexpr uint64_t kPrime1 = 0x9E3779B185EBCA87;
  constexpr uint64_t kPrime2 = 0xC2B2AE3D27D4EB4F;
  constexpr uint64_t kPrime5 = 0x27D4EB2F165667C5;
  uint64_t state = kPrime5;
  for (const Value& item : items()) {
    state = std::rotl(state + static_cast<uint64_t>(py::hash(item)) * kPrime2, 31) * kPrime1;
  }
  return static_cast<int64_t>(state + (size_ ^ kPrime5 ^ 3527539));
}

std::string Tuple::repr() {
  return guarded_repr(*this, "(...)",
                      [&] { return "(" + join_reprs(iter()) + (size_ == 1 ? ",)" : ")"); });
}

void Tuple::visit_references(Visitor& visit) {
  for (Value& item : items()) visit(item);
}

void List::append(Value item) {
  if (items.size() == items.capacity()) {
    check_size(static_cast<int64_t>(items.size()) * 2, sizeof(Value));
    items.reserve(std::max<size_t>(4, items.size() * 2));
  }
  items.push_back(std::move(item));
}

void List::extend(const Value& iterable) {
  const bool is_plain = iterable.is_object() && iterable.object()->type().is_native();
  const auto source = sequence_items(iterable);
  if (source && iterable.is(this)) {
    items = repeat<Values>(items, 2);
  } else if (source && is_plain) {
    check_size(static_cast<int64_t>(items.size() + source->size()), sizeof(Value));
    items.insert(items.end(), source->begin(), source->end());
  } else {
    if (Range* range = iterable.as<Range>()) check_size(range->len(), sizeof(Value));
    iterate(iterable, [&](const Value& item) { append(item); });
  }
}

Value List::binary(BinaryOperator op, const Value& other, bool reflected) {
  std::optional<Values> result = combine(op, *this, other, reflected);
  return result ? make<List>(std::move(*result)) : Value();
}

Value List::inplace(BinaryOperator op, const Value& other) {
  if (op == BinaryOperator::Add) {
    extend(other);
    return this;
  }
  std::optional<Values> result = combine(op, *this, other, false);
  if (!result) return {};
  items = std::move(*result);
  return this;
}

Value List::compare(CompareOperator op, const Value& other) {
  return compare_sequences(op, *this, other);
}

Value List::get_item(const Value& key) {
  if (const Slice* slice = key.as<Slice>()) {
    return make<List>(take_slice<Values>(items, slice->indices_in(*this)));
  }
  const size_t index = item_index(key, [&] { return items.size(); }, "list");
  return items[index];
}

void List::set_item(const Value& key, const Value& value) {
  if (const Slice* slice = key.as<Slice>()) {
    if (!value) return delete_slice(items, slice->indices_in(*this));
    const Values source = to_vector(value);
    return assign_slice(items, slice->indices_in(*this), source);
  }
  const size_t index = item_index(key, [&] { return items.size(); }, "list assignment");
  if (value) {
    items[index] = value;
  } else {
    items.erase(items.begin() + static_cast<ptrdiff_t>(index));
  }
}

bool List::contains(const Value& item) { return holds_item(*this, item); }

Value List::iter() { return make<Cursor>(this, step_through<List>); }

int64_t List::hash() { throw_unhashable(*this); }

std::string List::repr() {
  return guarded_repr(*this, "[...]", [&] { return "[" + join_reprs(iter()) + "]"; });
}

}  // namespace kp::py
