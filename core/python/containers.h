#pragma once

#include <initializer_list>

#include "python/object.h"
#include "support/function_ref.h"

/// The built-in collections. Their operators are defined here, and their named methods in
/// builtins/.
namespace kp::py {

/// Throws a MemoryError if `count` items of `item_size` bytes are more than one object may hold.
void check_size(int64_t count, size_t item_size);

/// `index` counted from the front; throws "IndexError: <what> index out of range".
size_t wrap_index(int64_t index, size_t size, std::string_view what);

/// Immutable UTF-8 text, indexed by code point.
class Str final : public Object {
 public:
  static Type py_type;
  static constexpr bool kIsLeaf = true;

  explicit Str(std::string text);

  const std::string& text() const { return text_; }
  /// In code points.
  size_t length() const { return length_; }
  bool is_ascii() const { return length_ == text_.size(); }
  /// Where the code point at `index` starts. `index` may be `length()`.
  size_t byte_offset(size_t index) const;
  /// Only for one whose old text nobody can see any more.
  void append(const Str& suffix);
  [[gnu::always_inline]] int64_t text_hash() const { return hash_ != 0 ? hash_ : compute_hash(); }

  Value binary(BinaryOperator op, const Value& other, bool reflected) override;
  Value compare(CompareOperator op, const Value& other) override;
  Value get_item(const Value& key) override;
  bool contains(const Value& item) override;
  int64_t len() override { return static_cast<int64_t>(length_); }
  Value iter() override;
  int64_t hash() override { return text_hash(); }
  std::string repr() override;
  std::string str() override { return text_; }
  std::string format(std::string_view spec) override;

 private:
  friend class Name;
  int64_t compute_hash() const;

  std::string text_;
  size_t length_;
  mutable int64_t hash_ = 0;
  bool is_interned_ = false;
};

/// Both `bytes` and `bytearray`.
class Bytes final : public Object {
 public:
  static Type py_type;
  static Type bytearray_type;
  static constexpr bool kIsLeaf = true;

  explicit Bytes(std::string data, bool is_mutable = false)
      : Object(is_mutable ? bytearray_type : py_type),
        data(std::move(data)),
        is_mutable(is_mutable) {}

  Value binary(BinaryOperator op, const Value& other, bool reflected) override;
  Value inplace(BinaryOperator op, const Value& other) override;
  Value compare(CompareOperator op, const Value& other) override;
  Value get_item(const Value& key) override;
  void set_item(const Value& key, const Value& value) override;
  bool contains(const Value& item) override;
  int64_t len() override { return static_cast<int64_t>(data.size()); }
  Value iter() override;
  int64_t hash() override;
  std::string repr() override;

  std::string data;
  const bool is_mutable;
};

class Tuple final : public Object {
 public:
  static Type py_type;

  static Ref<Tuple> of(std::span<const Value> items);
  static Ref<Tuple> of(std::initializer_list<Value> items) {
    return of(std::span(items.begin(), items.size()));
  }
  /// Its maker must fill it through `items()` before a script sees it.
  static Ref<Tuple> with_size(size_t size);
  ~Tuple() override;
  static void operator delete(void* memory) { ::operator delete(memory); }

  size_t size() const { return size_; }
  std::span<Value> items() { return {reinterpret_cast<Value*>(this + 1), size_}; }
  const Value& at(size_t index) { return items()[index]; }

  Value binary(BinaryOperator op, const Value& other, bool reflected) override;
  Value compare(CompareOperator op, const Value& other) override;
  Value get_item(const Value& key) override;
  bool contains(const Value& item) override;
  int64_t len() override { return static_cast<int64_t>(size_); }
  Value iter() override;
  int64_t hash() override;
  std::string repr() override;
  void visit_references(Visitor& visit) override;

 private:
  explicit Tuple(size_t size);

  alignas(Value) size_t size_;  // The items follow the object.
};

class List final : public Object {
 public:
  static Type py_type;

  explicit List(std::vector<Value> items = {}) : Object(py_type), items(std::move(items)) {}

  /// These two throw a MemoryError before an endless loop can exhaust the machine.
  void append(Value item);
  void extend(const Value& iterable);

  Value binary(BinaryOperator op, const Value& other, bool reflected) override;
  Value inplace(BinaryOperator op, const Value& other) override;
  Value compare(CompareOperator op, const Value& other) override;
  Value get_item(const Value& key) override;
  void set_item(const Value& key, const Value& value) override;
  bool contains(const Value& item) override;
  int64_t len() override { return static_cast<int64_t>(items.size()); }
  Value iter() override;
  int64_t hash() override;
  std::string repr() override;
  void visit_references(Visitor& visit) override { visit(items); }

  /// Any Python code that runs, even a comparison, may change it.
  std::vector<Value> items;
};

/// The items of a tuple or list, borrowed, or nothing for any other value.
std::optional<std::span<const Value>> sequence_items(const Value& value);

/// A hash table that keeps the order of insertion.
class Dict final : public Object {
 public:
  static Type py_type;

  struct Entry {
    Value key;  ///< Empty if the entry was removed.
    Value value;
    int64_t hash;
  };

  Dict() : Object(py_type) {}

  size_t size() const { return size_; }
  /// Null if absent. The pointer lasts until the dictionary next changes.
  Value* find(const Value& key);
  Value* find(Name key);
  /// The same, quicker when `hint` is kept from one look-up of a name to the next.
  [[gnu::always_inline]] Value* find(Name key, int32_t& hint) {
    if (static_cast<size_t>(hint) < entries_.size()) {
      Entry& entry = entries_[hint];
      if (entry.key.is_object() && entry.key.object() == key.str()) return &entry.value;
    }
    hint = index_of(key);
    return hint < 0 ? nullptr : &entries_[hint].value;
  }
  void set(const Value& key, Value value);
  void set(Name key, Value value);
  /// The value that was removed, or an empty one.
  Value remove(const Value& key);
  /// Removes the newest entry, which must exist.
  Entry pop_last();
  void clear();
  /// As `dict.update`: from a mapping, or from an iterable of pairs.
  void update(const Value& source);
  Ref<Dict> copy();

  /// In order, with the removed ones.
  const std::vector<Entry>& entries() const { return entries_; }
  /// `action` may run any code; a change of size is a RuntimeError.
  void for_each(FunctionRef<void(const Value& key, const Value& value)> action);

  Value binary(BinaryOperator op, const Value& other, bool reflected) override;
  Value inplace(BinaryOperator op, const Value& other) override;
  Value compare(CompareOperator op, const Value& other) override;
  /// Calls a subclass's `__missing__`.
  Value get_item(const Value& key) override;
  void set_item(const Value& key, const Value& value) override;
  bool contains(const Value& key) override { return find(key) != nullptr; }
  int64_t len() override { return static_cast<int64_t>(size_); }
  Value iter() override;
  int64_t hash() override;
  std::string repr() override;
  void visit_references(Visitor& visit) override;

 private:
  template <typename Matches>
  int32_t search(int64_t hash, Matches matches);
  int32_t index_of(const Value& key, int64_t hash);
  int32_t index_of(Name key);
  void link(int32_t index);
  void append(Value key, Value value, int64_t hash);
  void rebuild();

  std::vector<Entry> entries_;
  std::vector<int32_t> slots_;  // Indexes of entries. A small dictionary has none.
  size_t size_ = 0;
  size_t used_slots_ = 0;
};

/// What `keys()`, `values()` and `items()` give. It is complete: builtins/ adds no methods.
class DictView final : public Object {
 public:
  enum class Part : uint8_t { Keys, Values, Items };
  static Type py_type, values_type, items_type;

  DictView(Ref<Dict> dict, Part part);

  Value binary(BinaryOperator op, const Value& other, bool reflected) override;
  Value compare(CompareOperator op, const Value& other) override;
  bool contains(const Value& item) override;
  int64_t len() override { return dict_->len(); }
  Value iter() override;
  std::string repr() override;
  void visit_references(Visitor& visit) override { visit(dict_); }

 private:
  Ref<Dict> dict_;
  Part part_;
};

/// Both `set` and `frozenset`. Numbers come out in the order that CPython gives.
class Set final : public Object {
 public:
  static Type py_type;
  static Type frozenset_type;

  explicit Set(bool is_frozen = false)
      : Object(is_frozen ? frozenset_type : py_type), is_frozen(is_frozen) {}

  size_t size() const { return size_; }
  void add(const Value& item);
  void update(const Value& iterable);
  /// Whether it was there.
  bool remove(const Value& item);
  /// Removes any item; empty if there is none.
  Value pop();
  void clear();
  /// The first item from `position` on, which is moved past it; empty at the end.
  Value next_item(size_t& position) const;

  /// `|`, `&`, `-` and `^`, between sets.
  Value binary(BinaryOperator op, const Value& other, bool reflected) override;
  Value inplace(BinaryOperator op, const Value& other) override;
  Value compare(CompareOperator op, const Value& other) override;
  bool contains(const Value& item) override;
  int64_t len() override { return static_cast<int64_t>(size_); }
  Value iter() override;
  int64_t hash() override;
  std::string repr() override;
  void visit_references(Visitor& visit) override;

  const bool is_frozen;

 private:
  struct Slot {
    Value item;
    int64_t hash = 0;  // With an empty item, -1 marks a removal.
  };

  Slot* find_slot(const Value& item, int64_t hash);
  void resize(size_t least);

  std::vector<Slot> slots_;
  size_t size_ = 0;
  size_t used_slots_ = 0;
  size_t pop_position_ = 0;
};

class Slice final : public Object {
 public:
  static Type py_type;

  struct Indices {
    int64_t start, stop, step, count;
  };

  Slice(Value start, Value stop, Value step)
      : Object(py_type), start(std::move(start)), stop(std::move(stop)), step(std::move(step)) {}

  /// Clamped to a sequence of that length.
  Indices indices(int64_t length) const;
  /// For a sequence whose length may change while the bounds' `__index__` methods run.
  Indices indices_in(Object& sequence) const;

  Value compare(CompareOperator op, const Value& other) override;
  int64_t hash() override;
  std::string repr() override;
  void visit_references(Visitor& visit) override;

  Value start, stop, step;  ///< None where omitted.
};

class Range final : public Object {
 public:
  static Type py_type;
  static constexpr bool kIsLeaf = true;

  /// Throws if `step` is 0.
  Range(int64_t start, int64_t stop, int64_t step);

  Value compare(CompareOperator op, const Value& other) override;
  Value get_item(const Value& key) override;
  bool contains(const Value& item) override;
  int64_t len() override;
  Value iter() override;
  int64_t hash() override;
  std::string repr() override;

  const int64_t start, stop, step;
};

}  // namespace kp::py
