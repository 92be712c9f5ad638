#include <algorithm>
#include <bit>

#include "python/exceptions.h"
#include "python/library.h"
#include "python/native.h"
#include "python/objects/collections.h"
#include "python/objects/comparison.h"
#include "python/objects/dunders.h"
#include "python/objects/iterators.h"

namespace kp::py {
namespace {

/// Up to this many entries are searched one by one.
constexpr size_t kMostUnindexed = 8;
constexpr int32_t kAbsent = -1;

/// Mixes all the bits of a hash, since those of integers are the integers themselves.
size_t first_slot(int64_t hash, size_t slot_count) {
  return (static_cast<uint64_t>(hash) * 0x9E3779B97F4A7C15 >> 32) & (slot_count - 1);
}

void check_size_unchanged(const Dict& dict, size_t size) {
  if (dict.size() != size) throw Error("RuntimeError", "dictionary changed size during iteration");
}

Value part_of(const Dict::Entry& entry, DictView::Part part) {
  if (part == DictView::Part::Items) return Tuple::of({entry.key, entry.value});
  return part == DictView::Part::Keys ? entry.key : entry.value;
}

template <DictView::Part kPart>
Value step_through(Cursor& cursor) {
  const Dict& dict = cursor.source_as<Dict>();
  check_size_unchanged(dict, cursor.initial_size);
  while (cursor.position < dict.entries().size()) {
    const Dict::Entry& entry = dict.entries()[cursor.position++];
    if (entry.key) return part_of(entry, kPart);
  }
  return {};
}

Type& view_type(DictView::Part part) {
  if (part == DictView::Part::Keys) return DictView::py_type;
  return part == DictView::Part::Values ? DictView::values_type : DictView::items_type;
}

Ref<Set> set_of(const Value& iterable) {
  Ref<Set> set = make<Set>();
  set->update(iterable);
  return set;
}

void define_dict_type(Namespace& type) {
  keep_operators(type, {BinaryOperator::Or});
  type.set("__hash__", None);
  define_dict(type);
}

void define_view(Namespace& type) {
  type.def("isdisjoint(self, other, /)", [](DictView& self, Arg other) {
    bool overlaps = false;
    iterate(other, [&](Arg item) { overlaps = overlaps || self.contains(item); });
    return !overlaps;
  });
  type.def("__reversed__(self)", [](DictView& self) {
    std::vector<Value> items = to_vector(&self);
    std::reverse(items.begin(), items.end());
    return make<List>(std::move(items))->iter();
  });
}

}  // namespace

Type Dict::py_type = Type::native<Dict>("dict", define_dict_type);
Type DictView::py_type = Type::native<DictView>("dict_keys", define_view);
Type DictView::values_type = Type::native<DictView>("dict_values", define_view);
Type DictView::items_type = Type::native<DictView>("dict_items", define_view);

/// `matches` may run code that changes the dictionary, so no size or address is kept across it.
/// A slot keeps pointing at a removed entry until the next rebuild.
template <typename Matches>
int32_t Dict::search(int64_t hash, Matches matches) {
  const auto holds_key = [&](size_t index) {
    return index < entries_.size() && entries_[index].hash == hash && entries_[index].key &&
           matches(entries_[index].key) && index < entries_.size() && entries_[index].key;
  };
  if (slots_.empty()) {
    for (size_t index = 0; index < entries_.size(); ++index) {
      if (holds_key(index)) return static_cast<int32_t>(index);
    }
    return kAbsent;
  }
  for (size_t slot = first_slot(hash, slots_.size()); !slots_.empty(); ++slot) {
    const int32_t index = slots_[slot & (slots_.size() - 1)];
    if (index == kAbsent || holds_key(index)) return index;
  }
  return kAbsent;
}

int32_t Dict::index_of(const Value& key, int64_t hash) {
  return search(hash, [&](const Value& candidate) {
    return candidate.is(key) || equals(Value(candidate), key);
  });
}

int32_t Dict::index_of(Name key) {
  return search(key.str()->text_hash(), [&](const Value& candidate) {
    const Str* text = candidate.as<Str>();
    return text == key.str() || (text != nullptr && text->text() == key.text());
  });
}

Value* Dict::find(const Value& key) {
  const int32_t index = index_of(key, py::hash(key));
  return index == kAbsent ? nullptr : &entries_[index].value;
}

Value* Dict::find(Name key) {
  const int32_t index = index_of(key);
  return index == kAbsent ? nullptr : &entries_[index].value;
}

void Dict::set(const Value& key, Value value) {
  const int64_t hash = py::hash(key);
  const int32_t index = index_of(key, hash);
  if (index == kAbsent) return append(key, std::move(value), hash);
  entries_[index].value = std::move(value);
}

void Dict::set(Name key, Value value) {
  const int32_t index = index_of(key);
  if (index == kAbsent) return append(key.str(), std::move(value), key.str()->text_hash());
  entries_[index].value = std::move(value);
}

void Dict::link(int32_t index) {
  size_t slot = first_slot(entries_[index].hash, slots_.size());
  while (slots_[slot] != kAbsent) slot = (slot + 1) & (slots_.size() - 1);
  slots_[slot] = index;
  ++used_slots_;
}

void Dict::append(Value key, Value value, int64_t hash) {
  if (slots_.empty() ? entries_.size() == kMostUnindexed : used_slots_ * 2 >= slots_.size()) {
    rebuild();
  }
  if (entries_.empty()) entries_.reserve(kMostUnindexed / 2);
  entries_.push_back({std::move(key), std::move(value), hash});
  ++size_;
  if (!slots_.empty()) link(static_cast<int32_t>(entries_.size() - 1));
}

void Dict::rebuild() {
  check_size(static_cast<int64_t>(size_) * 2, sizeof(Entry));
  std::erase_if(entries_, [](const Entry& entry) { return !entry.key; });
  slots_.assign(size_ < kMostUnindexed ? 0 : std::bit_ceil(size_ * 3), kAbsent);
  used_slots_ = 0;
  for (size_t index = 0; index < size_ && !slots_.empty(); ++index)
    link(static_cast<int32_t>(index));
}

Value Dict::remove(const Value& key) {
  const int32_t index = index_of(key, py::hash(key));
  if (index == kAbsent) return {};
  --size_;
  return std::exchange(entries_[index], {}).value;
}

Dict::Entry Dict::pop_last() {
  while (!entries_.back().key) entries_.pop_back();
  --size_;
  return std::exchange(entries_.back(), {});
}

void Dict::clear() {
  size_ = used_slots_ = 0;
  slots_.clear();
  entries_.clear();
}

void Dict::update(const Value& source) {
  Dict* dict = source.as<Dict>();
  if (dict != nullptr && !dict->type().lookup_override("__iter__"_n)) {
    return dict->for_each([&](Arg key, Arg value) { set(key, value); });
  }
  if (const Value keys = find_attr(source, "keys"_n)) {
    for (const Value& key : to_vector(py::call(keys))) set(key, py::get_item(source, key));
    return;
  }
  size_t position = 0;
  iterate(source, [&](Arg item) {
    if (!is_iterable(item)) {
      throw error("TypeError",
                  "cannot convert dictionary update sequence element #{} to a sequence", position);
    }
    const std::vector<Value> pair = to_vector(item);
    if (pair.size() != 2) {
      throw error("ValueError",
                  "dictionary update sequence element #{} has length {}; 2 is required", position,
                  pair.size());
    }
    set(pair[0], pair[1]);
    ++position;
  });
}

Ref<Dict> Dict::copy() {
  Ref<Dict> result = make<Dict>();
  result->entries_ = entries_;
  result->slots_ = slots_;
  result->size_ = size_;
  result->used_slots_ = used_slots_;
  return result;
}

void Dict::for_each(FunctionRef<void(const Value& key, const Value& value)> action) {
  const size_t size = size_;
  for (size_t index = 0; index < entries_.size(); ++index) {
    const Entry entry = entries_[index];
    if (entry.key) action(entry.key, entry.value);
    check_size_unchanged(*this, size);
  }
}

Value Dict::binary(BinaryOperator op, const Value& other, bool reflected) {
  if (op != BinaryOperator::Or || !other.as<Dict>()) return {};
  const Ref<Dict> merged = (reflected ? other.as<Dict>() : this)->copy();
  merged->update(reflected ? this : other);
  return merged;
}

Value Dict::inplace(BinaryOperator op, const Value& other) {
  if (op != BinaryOperator::Or) return {};
  update(other);
  return this;
}

Value Dict::compare(CompareOperator op, const Value& other) {
  Dict* right = other.as<Dict>();
  if (right == nullptr || !is_equality(op)) return {};
  bool are_equal = size_ == right->size_;
  for (size_t index = 0; are_equal && index < entries_.size(); ++index) {
    const Entry entry = entries_[index];
    if (!entry.key) continue;
    const Value* theirs = right->find(entry.key);
    are_equal = theirs != nullptr && equals(entry.value, Value(*theirs));
  }
  return answer_equality(op, are_equal);
}

Value Dict::get_item(const Value& key) {
  if (const Value* value = find(key)) return *value;
  if (Value fallback = call_special(this, "__missing__"_n, {key})) return fallback;
  raise_key_error(key);
}

void Dict::set_item(const Value& key, const Value& value) {
  if (value) return set(key, value);
  if (!remove(key)) raise_key_error(key);
}

Value Dict::iter() { return make<Cursor>(this, step_through<DictView::Part::Keys>, size_); }

int64_t Dict::hash() { throw_unhashable(*this); }

std::string Dict::repr() {
  return guarded_repr(*this, "{...}", [&] {
    std::vector<std::string> pairs;
    for_each([&](Arg key, Arg value) { pairs.push_back(py::repr(key) + ": " + py::repr(value)); });
    return "{" + join(pairs) + "}";
  });
}

void Dict::visit_references(Visitor& visit) {
  for (Entry& entry : entries_) {
    visit(entry.key);
    visit(entry.value);
  }
}

DictView::DictView(Ref<Dict> dict, Part part)
    : Object(view_type(part)), dict_(std::move(dict)), part_(part) {}

Value DictView::binary(BinaryOperator op, const Value& other, bool reflected) {
  if (part_ == Part::Values || !is_iterable(other)) return {};
  return set_of(this)->binary(op, set_of(other), reflected);
}

Value DictView::compare(CompareOperator op, const Value& other) {
  const DictView* view = other.as<DictView>();
  const bool is_set_like = view ? view->part_ != Part::Values : other.as<Set>() != nullptr;
  if (part_ == Part::Values || !is_set_like) return {};
  return compare_as_sets(op, *this, *other.object());
}

bool DictView::contains(const Value& item) {
  if (part_ == Part::Keys) return dict_->contains(item);
  if (part_ == Part::Values) return Object::contains(item);
  Tuple* pair = item.as<Tuple>();
  const Value* value = pair != nullptr && pair->size() == 2 ? dict_->find(pair->at(0)) : nullptr;
  return value != nullptr && equals(Value(*value), pair->at(1));
}

Value DictView::iter() {
  constexpr Cursor::Step kSteps[] = {step_through<Part::Keys>, step_through<Part::Values>,
                                     step_through<Part::Items>};
  return make<Cursor>(dict_, kSteps[static_cast<int>(part_)], dict_->size());
}

std::string DictView::repr() {
  return guarded_repr(*this, "...",
                      [&] { return kp::format("{}([{}])", type().name(), join_reprs(iter())); });
}

}  // namespace kp::py
