#include "python/objects/iterators.h"

#include "python/exceptions.h"
#include "python/operations.h"

namespace kp::py {

Type Cursor::py_type = Type::native<Cursor>("iterator");
Type RangeIterator::py_type = Type::native<RangeIterator>("range_iterator");

Value iterate_by_index(Value sequence) {
  return make<Cursor>(std::move(sequence), [](Cursor& cursor) -> Value {
    try {
      return get_item(Value(cursor.source), cursor.position++);
    } catch (const Error& failure) {
      if (!matches(failure, "IndexError") && !matches(failure, "StopIteration")) throw;
      return {};
    }
  });
}

}  // namespace kp::py
