#include "python/builtins/arithmetic.h"
#include "python/builtins/iteration.h"
#include "python/native.h"
#include "support/interrupt.h"

namespace kp::py {
namespace {

/// One item from each of several iterables at a time.
class Rows {
 public:
  explicit Rows(std::span<const Value> iterables) {
    for (const Value& iterable : iterables) iterators.push_back(iter(iterable));
  }

  /// Gives how many were filled before an iterable ended.
  size_t fill(std::span<Value> row) {
    const RecursionGuard guard;
    for (size_t i = 0; i < row.size(); ++i) {
      if (!(row[i] = py::next(iterators[i]))) return i;
    }
    return row.size();
  }

  std::vector<Value> iterators;
};

class Zip final : public Object {
 public:
  static Type py_type;

  Zip(Tuple& iterables, bool is_strict)
      : Object(py_type), rows_(iterables.items()), is_strict_(is_strict) {}

  Value next() override {
    const size_t width = rows_.iterators.size();
    if (width == 0) return {};
    Ref<Tuple> row = Tuple::with_size(width);
    const size_t filled = rows_.fill(row->items());
    if (filled == width) return row;
    if (is_strict_) check_all_ended(filled);
    return {};
  }
  void visit_references(Visitor& visit) override { visit(rows_.iterators); }

 private:
  void check_all_ended(size_t first_ended) {
    const auto mismatch = [](size_t index, const char* comparison) {
      return error("ValueError", "zip() argument {} is {} than argument{}{}", index + 1, comparison,
                   index == 1 ? " " : "s 1-", index);
    };
    if (first_ended > 0) throw mismatch(first_ended, "shorter");
    for (size_t i = 1; i < rows_.iterators.size(); ++i) {
      if (py::next(rows_.iterators[i])) throw mismatch(i, "longer");
    }
  }

  Rows rows_;
  bool is_strict_;
};

class Map final : public Object {
 public:
  static Type py_type;

  Map(Value function, Tuple& iterables)
      : Object(py_type), function_(std::move(function)), rows_(iterables.items()) {
    if (iterables.size() == 0) throw error("TypeError", "map() must have at least two arguments.");
  }

  Value next() override {
    std::vector<Value> row(rows_.iterators.size());
    return rows_.fill(row) == row.size() ? py::call(function_, Args(row)) : Value();
  }
  void visit_references(Visitor& visit) override {
    visit(function_);
    visit(rows_.iterators);
  }

 private:
  Value function_;
  Rows rows_;
};

class Filter final : public Object {
 public:
  static Type py_type;

  Filter(Value test, const Value& iterable)
      : Object(py_type), test_(std::move(test)), source_(py::iter(iterable)) {}

  Value next() override {
    const RecursionGuard guard;
    while (Value item = py::next(source_)) {
      if (py::truthy(test_.is_none() ? item : py::call(test_, {item}))) return item;
      throw_if_interrupted();
    }
    return {};
  }
  void visit_references(Visitor& visit) override {
    visit(test_);
    visit(source_);
  }

 private:
  Value test_;
  Value source_;
};

class Enumerate final : public Object {
 public:
  static Type py_type;

  Enumerate(const Value& iterable, const Value& start)
      : Object(py_type), source_(py::iter(iterable)), index_(py::to_index(start)) {}

  Value next() override {
    const RecursionGuard guard;
    const Value item = py::next(source_);
    return item ? Tuple::of({std::exchange(index_, add(index_, 1)), item}) : Ref<Tuple>();
  }
  void visit_references(Visitor& visit) override { visit(source_); }

 private:
  Value source_;
  Value index_;
};

class Reversed final : public Object {
 public:
  static Type py_type;

  explicit Reversed(const Value& sequence)
      : Object(py_type), sequence_(sequence), remaining_(py::len(sequence)) {}

  static Value of(Arg sequence) {
    if (Value iterator = call_special(sequence, "__reversed__"_n)) return iterator;
    Type& type = type_of(sequence);
    if (!type.lookup("__getitem__"_n) || !type.lookup("__len__"_n)) {
      throw error("TypeError", "'{}' object is not reversible", type.name());
    }
    return make<Reversed>(sequence);
  }

  Value next() override {
    if (remaining_ > py::len(sequence_)) remaining_ = 0;
    return remaining_ > 0 ? py::get_item(sequence_, --remaining_) : Value();
  }
  void visit_references(Visitor& visit) override { visit(sequence_); }

 private:
  Value sequence_;
  int64_t remaining_;
};

/// `iter(function, sentinel)`.
class CallIterator final : public Object {
 public:
  static Type py_type;

  CallIterator(Value function, Value sentinel)
      : Object(py_type), function_(std::move(function)), sentinel_(std::move(sentinel)) {}

  Value next() override {
    if (!function_) return {};
    Value item = py::call(Value(function_));
    if (!equals(item, sentinel_)) return item;
    function_ = {};
    return {};
  }
  void visit_references(Visitor& visit) override {
    visit(function_);
    visit(sentinel_);
  }

 private:
  Value function_;
  Value sentinel_;
};

Type Zip::py_type = Type::native<Zip>("zip", [](Namespace& type) {
  type.constructor("zip(*iterables, strict=False)", [](Tuple& iterables, bool is_strict) {
    return make<Zip>(iterables, is_strict);
  });
});
Type Map::py_type = Type::native<Map>("map", [](Namespace& type) {
  type.constructor("map(function, /, *iterables)",
                   [](Arg function, Tuple& iterables) { return make<Map>(function, iterables); });
});
Type Filter::py_type = Type::native<Filter>("filter", [](Namespace& type) {
  type.constructor("filter(function, iterable, /)",
                   [](Arg test, Arg iterable) { return make<Filter>(test, iterable); });
});
Type Enumerate::py_type = Type::native<Enumerate>("enumerate", [](Namespace& type) {
  type.constructor("enumerate(iterable, start=0)",
                   [](Arg iterable, Arg start) { return make<Enumerate>(iterable, start); });
});
Type Reversed::py_type = Type::native<Reversed>(
    "reversed", [](Namespace& type) { type.constructor("reversed(sequence, /)", Reversed::of); });
Type CallIterator::py_type = Type::native<CallIterator>("callable_iterator");

}  // namespace

void define_iterators(Namespace& module) {
  for (Type* type :
       {&Zip::py_type, &Map::py_type, &Filter::py_type, &Enumerate::py_type, &Reversed::py_type}) {
    module.add(*type);
  }
  module.def("iter(object, sentinel=?, /)", [](Arg object, Arg sentinel) {
    return sentinel ? Value(make<CallIterator>(object, sentinel)) : iter(object);
  });
}

}  // namespace kp::py
