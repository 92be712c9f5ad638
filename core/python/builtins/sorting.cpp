#include "python/builtins/sorting.h"

#include <algorithm>
#include <numeric>

#include "python/objects/object_memory.h"
#include "python/operations.h"
#include "support/interrupt.h"

namespace kp::py {
namespace {

/// A merge sort of our own, because the standard ones may run out of bounds when the order is
/// inconsistent, as it is with a NaN.
std::vector<uint32_t> sorted_order(const std::vector<Value>& keys, bool is_reversed) {
  const size_t size = keys.size();
  const auto precedes = [&](uint32_t a, uint32_t b) {
    throw_if_interrupted();
    return is_reversed ? less_than(keys[b], keys[a]) : less_than(keys[a], keys[b]);
  };
  std::vector<uint32_t> order(size);
  std::vector<uint32_t> merged(size);
  std::iota(order.begin(), order.end(), 0);
  for (size_t run = 1; run < size; run *= 2) {
    for (size_t begin = 0; begin < size; begin += 2 * run) {
      const size_t middle = std::min(begin + run, size);
      const size_t end = std::min(middle + run, size);
      for (size_t left = begin, right = middle, out = begin; out < end; ++out) {
        const bool takes_right =
            left == middle || (right < end && precedes(order[right], order[left]));
        merged[out] = order[takes_right ? right++ : left++];
      }
    }
    order.swap(merged);
  }
  return order;
}

}  // namespace

void sort_list(List& list, const Value& key, bool is_reversed) {
  std::vector<Value> items = list.items;
  std::vector<Value> keys;
  if (!key.is_none()) {
    for (const Value& item : items) {
      throw_if_interrupted();
      check_object_memory();
      keys.push_back(call(key, {item}));
    }
  }
  const std::vector<uint32_t> order = sorted_order(key.is_none() ? items : keys, is_reversed);
  if (list.items.size() != items.size()) throw error("ValueError", "list modified during sort");
  for (size_t i = 0; i < order.size(); ++i) std::swap(list.items[i], items[order[i]]);
}

}  // namespace kp::py
