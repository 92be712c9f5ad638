#pragma once

#include "python/containers.h"
#include "python/operations.h"

/// What the built-in collections share.
namespace kp::py {

/// A subscript that is not a slice, counted from the front. `what` names the collection in errors.
size_t item_index(const Value& key, FunctionRef<size_t()> size, std::string_view what);

/// `items[slice]`.
template <typename Result, typename Items>
Result take_slice(const Items& items, const Slice::Indices& slice) {
  Result taken;
  taken.reserve(slice.count);
  for (int64_t i = 0; i < slice.count; ++i) taken.push_back(items[slice.start + i * slice.step]);
  return taken;
}

/// `items * times`.
template <typename Result, typename Items>
Result repeat(const Items& items, int64_t times) {
  Result repeated;
  if (items.empty() || times <= 0) return repeated;
  check_size(times, items.size() * sizeof(items[0]));
  if (items.size() == 1) return Result(times, items[0]);
  repeated.reserve(items.size() * times);
  for (int64_t i = 0; i < times; ++i) repeated.insert(repeated.end(), items.begin(), items.end());
  return repeated;
}

/// `del items[slice]`.
template <typename Items>
void delete_slice(Items& items, Slice::Indices slice) {
  if (slice.count == 0) return;
  if (slice.step < 0)
    slice = {slice.start + (slice.count - 1) * slice.step, 0, -slice.step, slice.count};
  size_t kept = slice.start;
  for (int64_t i = slice.start; i < static_cast<int64_t>(items.size()); ++i) {
    const int64_t offset = i - slice.start;
    if (offset % slice.step != 0 || offset / slice.step >= slice.count) {
      items[kept++] = std::move(items[i]);
    }
  }
  items.resize(kept);
}

/// `items[slice] = source`.
template <typename Items>
void assign_slice(Items& items, const Slice::Indices& slice, const Items& source) {
  if (slice.step == 1) {
    check_size(items.size() + source.size(), sizeof(items[0]));
    const auto first = items.begin() + slice.start;
    items.insert(items.erase(first, first + slice.count), source.begin(), source.end());
    return;
  }
  if (static_cast<int64_t>(source.size()) != slice.count) {
    throw error("ValueError", "attempt to assign sequence of size {} to extended slice of size {}",
                source.size(), slice.count);
  }
  for (int64_t i = 0; i < slice.count; ++i) items[slice.start + i * slice.step] = source[i];
}

/// `describe()`, or `placeholder` if the collection is being described already, as it holds itself.
std::string guarded_repr(Object& collection, std::string_view placeholder,
                         FunctionRef<std::string()> describe);
/// The reprs of an iterator's items, with commas between.
std::string join_reprs(const Value& iterator);

/// A str or bytes literal without any prefix.
std::string quoted(std::string_view text, bool is_bytes);

/// Compares by inclusion, through the hooks of two collections without repeated items.
bool compare_as_sets(CompareOperator op, Object& left, Object& right);

[[noreturn]] void throw_unhashable(const Object& object);

}  // namespace kp::py
