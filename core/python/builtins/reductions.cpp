#include "python/builtins/arithmetic.h"
#include "python/builtins/iteration.h"
#include "python/builtins/sorting.h"
#include "python/builtins/text.h"
#include "support/interrupt.h"

namespace kp::py {
namespace {

Value next_or(Arg iterator, Arg fallback) {
  if (!fallback) {
    // Through the method, a generator's StopIteration keeps its value.
    if (Value item = call_special(iterator, "__next__"_n)) return item;
  }
  if (Value item = next(iterator)) return item;
  return fallback;
}

bool has_item_with_truth(const Value& iterable, bool truth) {
  const Value iterator = iter(iterable);
  while (const Value item = next(iterator)) {
    if (truthy(item) == truth) return true;
    throw_if_interrupted();
  }
  return false;
}

Value sum(Arg iterable, Arg start) {
  if (Text::of(start))
    throw error("TypeError", "sum() can't sum strings or bytes").help("use `join`");
  Value total = start;
  std::optional<CompensatedSum> floats;
  iterate(iterable, [&](const Value& item) {
    if (total.is_float() && (item.is_float() || item.is_small_int())) {
      if (!floats) floats.emplace().add(total.float_value());
      // CPython compensates for floats alone.
      item.is_float() ? floats->add(item.float_value()) : floats->add_plainly(as_double(item));
    } else {
      total = add(floats ? Value(floats->total()) : total, item);
      floats.reset();
    }
  });
  return floats ? Value(floats->total()) : total;
}

/// `min` or `max`, which are called often enough to take their arguments unbound.
class Extreme {
 public:
  Extreme(const char* name, CompareOperator beats) : name_(name), beats_(beats) {}

  Value of(const Args& args) && {
    const Value fallback = read_keywords(args);
    if (args.size() == 0) throw error("TypeError", "{} expected at least 1 argument, got 0", name_);
    if (args.size() == 1) {
      iterate(args[0], [&](const Value& item) { consider(item); });
    } else if (fallback) {
      throw error("TypeError",
                  "Cannot specify a default for {}() with multiple positional arguments", name_);
    } else {
      for (const Value& item : args.positional()) consider(item);
    }
    if (!best_ && !fallback) throw error("ValueError", "{}() iterable argument is empty", name_);
    return best_ ? best_ : fallback;
  }

 private:
  /// Gives the default.
  Value read_keywords(const Args& args) {
    Value fallback;
    for (size_t i = 0; i < args.keywords.size(); ++i) {
      const Name keyword = args.keywords[i];
      if (keyword != "key"_n && keyword != "default"_n) {
        throw error("TypeError", "{}() got an unexpected keyword argument '{}'", name_, keyword);
      }
      (keyword == "key"_n ? key_ : fallback) = args.keyword_value(i);
    }
    return fallback;
  }

  void consider(const Value& item) {
    Value rank = key_.is_none() ? item : call(key_, {item});
    if (best_ && !truthy(compare_op(beats_, rank, best_rank_))) return;
    best_ = item;
    best_rank_ = std::move(rank);
  }

  const char* name_;
  CompareOperator beats_;
  Value key_ = None;
  Value best_;
  Value best_rank_;
};

}  // namespace

void define_reductions(Namespace& module) {
  module.def("next(iterator, default=?, /)", next_or);
  module.def("all(iterable, /)", [](Arg items) { return !has_item_with_truth(items, false); });
  module.def("any(iterable, /)", [](Arg items) { return has_item_with_truth(items, true); });
  module.def("sum(iterable, /, start=0)", sum);
  module.def("min(*args, key=None, default=?)",
             [](const Args& args) { return Extreme("min", CompareOperator::Lt).of(args); });
  module.def("max(*args, key=None, default=?)",
             [](const Args& args) { return Extreme("max", CompareOperator::Gt).of(args); });
  module.def("sorted(iterable, /, *, key=None, reverse=False)",
             [](Arg items, Arg key, bool is_reversed) {
               Ref<List> list = make<List>(to_vector(items));
               sort_list(*list, key, is_reversed);
               return list;
             });
}

}  // namespace kp::py
