#include <bit>

#include "python/library.h"
#include "python/native.h"
#include "python/objects/collections.h"
#include "python/objects/comparison.h"
#include "python/objects/dunders.h"
#include "python/objects/iterators.h"

namespace kp::py {
namespace {

using enum BinaryOperator;

constexpr size_t kFewestSlots = 8;
constexpr int64_t kRemoved = -1;

/// The slots to try for a hash: short runs of neighbours, with jumps between them that draw in the
/// hash's higher bits. Scripts can see this order, so it is the one that CPython has.
class Probe {
 public:
  Probe(int64_t hash, size_t slot_count)
      : spare_bits_(hash), mask_(slot_count - 1), run_(hash & mask_) {}

  size_t slot() const { return run_ + offset_; }
  void advance() {
    if (run_ + kRunLength <= mask_ + 1 && ++offset_ < kRunLength) return;
    spare_bits_ >>= 5;
    run_ = (run_ * 5 + 1 + spare_bits_) & mask_;
    offset_ = 0;
  }

 private:
  static constexpr size_t kRunLength = 10;

  uint64_t spare_bits_;
  size_t mask_, run_, offset_ = 0;
};

void define_set_type(Namespace& type) {
  keep_operators(type, {Or, And, Sub, Xor});
  type.set("__hash__", None);
  define_set(type);
}

void define_frozenset_type(Namespace& type) {
  keep_operators(type, {Or, And, Sub, Xor});
  define_frozenset(type);
}

void for_each_item(const Set& set, FunctionRef<void(const Value&)> action) {
  size_t position = 0;
  while (const Value item = set.next_item(position)) action(item);
}

/// Adds the items of `source` that are in `filter`, or those that are not.
void add_filtered(Set& result, const Set& source, Set& filter, bool wanted) {
  for_each_item(source, [&](Arg item) {
    if (filter.contains(item) == wanted) result.add(item);
  });
}

bool includes(Object& whole, Object& part) {
  const Value iterator = part.iter();
  while (const Value item = next(iterator)) {
    if (!whole.contains(item)) return false;
  }
  return true;
}

/// A set is looked for as the frozenset of its items.
Value hashable(const Value& item) {
  const Set* set = item.as<Set>();
  if (set == nullptr || set->is_frozen) return item;
  const Ref<Set> frozen = make<Set>(/*is_frozen=*/true);
  frozen->update(item);
  return frozen;
}

}  // namespace

Type Set::py_type = Type::native<Set>("set", define_set_type);
Type Set::frozenset_type = Type::native<Set>("frozenset", define_frozenset_type);

bool compare_as_sets(CompareOperator op, Object& left, Object& right) {
  if (is_equality(op))
    return answer_equality(op, left.len() == right.len() && includes(right, left));
  const bool left_is_part = op == CompareOperator::Lt || op == CompareOperator::Le;
  return holds(op, left.len(), right.len()) &&
         (left_is_part ? includes(right, left) : includes(left, right));
}

/// The slot that holds the item, or else the one where it belongs.
Set::Slot* Set::find_slot(const Value& item, int64_t hash) {
  if (slots_.empty()) slots_.resize(kFewestSlots);
  const size_t slot_count = slots_.size();
  std::optional<size_t> reusable;
  for (Probe probe(hash, slot_count);; probe.advance()) {
    const Slot slot = slots_[probe.slot()];
    if (!slot.item) {
      if (slot.hash != kRemoved) return &slots_[reusable.value_or(probe.slot())];
      reusable = probe.slot();
    } else if (slot.hash == hash) {
      const bool is_match = equals(slot.item, item);
      if (slots_.size() != slot_count)
        throw Error("RuntimeError", "Set changed size during a look-up");
      if (is_match) return &slots_[probe.slot()];
    }
  }
}

void Set::resize(size_t least) {
  check_size(static_cast<int64_t>(least), sizeof(Slot));
  std::vector<Slot> old(std::max(kFewestSlots, std::bit_ceil(least + 1)));
  old.swap(slots_);
  for (Slot& slot : old) {
    if (!slot.item) continue;
    Probe probe(slot.hash, slots_.size());
    while (slots_[probe.slot()].item) probe.advance();
    slots_[probe.slot()] = std::move(slot);
  }
  used_slots_ = size_;
}

void Set::add(const Value& item) {
  const int64_t hash = py::hash(item);
  Slot& slot = *find_slot(item, hash);
  if (slot.item) return;
  if (slot.hash != kRemoved) ++used_slots_;
  slot = {item, hash};
  ++size_;
  if (used_slots_ * 5 >= (slots_.size() - 1) * 3) resize(size_ * (size_ > 50'000 ? 2 : 4));
}

void Set::update(const Value& iterable) {
  const Set* source = iterable.as<Set>();
  if (source == nullptr) return iterate(iterable, [&](Arg item) { add(item); });
  if (source == this) return;
  if ((used_slots_ + source->size_) * 5 >= (std::max(slots_.size(), kFewestSlots) - 1) * 3) {
    resize((size_ + source->size_) * 2);
  }
  for_each_item(*source, [&](Arg item) { add(item); });
}

bool Set::remove(const Value& item) {
  const Value key = hashable(item);
  Slot& slot = *find_slot(key, py::hash(key));
  if (!slot.item) return false;
  slot = {{}, kRemoved};
  --size_;
  return true;
}

Value Set::pop() {
  if (size_ == 0) return {};
  while (!slots_[pop_position_ %= slots_.size()].item) ++pop_position_;
  --size_;
  return std::exchange(slots_[pop_position_++], {{}, kRemoved}).item;
}

void Set::clear() {
  size_ = used_slots_ = 0;
  slots_.clear();
}

Value Set::next_item(size_t& position) const {
  while (position < slots_.size()) {
    if (const Value& item = slots_[position++].item) return item;
  }
  return {};
}

Value Set::binary(BinaryOperator op, const Value& other, bool reflected) {
  if (!other.as<Set>() || (op != Or && op != And && op != Sub && op != Xor)) return {};
  Set& left = reflected ? *other.as<Set>() : *this;
  Set& right = reflected ? *this : *other.as<Set>();
  const Ref<Set> result = make<Set>(left.is_frozen);
  if (op == Or) {
    result->update(&left);
    result->update(&right);
  } else if (op == And && right.size_ <= left.size_) {
    add_filtered(*result, right, left, true);
  } else {
    add_filtered(*result, left, right, op == And);
    if (op == Xor) add_filtered(*result, right, left, false);
  }
  return result;
}

Value Set::inplace(BinaryOperator op, const Value& other) {
  if (is_frozen || !other.as<Set>()) return {};
  if (op == Or) {
    update(other);
  } else if (op == Sub) {
    for_each_item(*other.as<Set>(), [&](Arg item) { remove(item); });
  } else {
    const Value result = binary(op, other, false);
    if (!result) return {};
    clear();
    update(result);
  }
  return this;
}

Value Set::compare(CompareOperator op, const Value& other) {
  Set* right = other.as<Set>();
  return right ? compare_as_sets(op, *this, *right) : Value();
}

bool Set::contains(const Value& item) {
  const Value key = hashable(item);
  return static_cast<bool>(find_slot(key, py::hash(key))->item);
}

Value Set::iter() {
  const auto step = [](Cursor& cursor) {
    const Set& set = cursor.source_as<Set>();
    if (set.size() != cursor.initial_size)
      throw Error("RuntimeError", "Set changed size during iteration");
    return set.next_item(cursor.position);
  };
  return make<Cursor>(this, step, size_);
}

int64_t Set::hash() {
  if (!is_frozen) throw_unhashable(*this);
  uint64_t sum = size_;
  for (const Slot& slot : slots_) {
    const uint64_t mixed = static_cast<uint64_t>(slot.hash) * 0x9E3779B97F4A7C15;
    if (slot.item) sum += mixed ^ mixed >> 29;
  }
  return static_cast<int64_t>(sum >> 1);
}

std::string Set::repr() {
  const std::string_view name = type().name();
  if (size_ == 0) return kp::format("{}()", name);
  return guarded_repr(*this, kp::format("{}(...)", name), [&] {
    const std::string display = "{" + join_reprs(iter()) + "}";
    return &type() == &py_type ? display : kp::format("{}({})", name, display);
  });
}

void Set::visit_references(Visitor& visit) {
  for (Slot& slot : slots_) visit(slot.item);
}

}  // namespace kp::py
