#include "python/objects/collections.h"

#include <algorithm>
#include <cmath>

#include "python/objects/object_memory.h"
#include "syntax/unicode.h"

namespace kp::py {
namespace {

constexpr uint64_t kMostBytesInObject = uint64_t{512} << 20;

std::vector<const Object*> being_described;

void append_escape(std::string& text, char32_t character) {
  const auto code = static_cast<uint32_t>(character);
  switch (character) {
    case '\n': text += "\\n"; break;
    case '\r': text += "\\r"; break;
    case '\t': text += "\\t"; break;
    default:
      text += code < 0x100     ? kp::format("\\x{:02x}", code)
              : code < 0x10000 ? kp::format("\\u{:04x}", code)
                               : kp::format("\\U{:08x}", code);
  }
}

}  // namespace

void check_size(int64_t count, size_t item_size) {
  if (count > 0 && item_size > 0 && static_cast<uint64_t>(count) > kMostBytesInObject / item_size) {
    throw error("MemoryError",
                "this needs {:.0f} MiB, and one Python object may take at most {} MiB",
                std::ceil(static_cast<double>(count) * static_cast<double>(item_size) / (1 << 20)),
                kMostBytesInObject >> 20)
        .help("keep large data in tensors, and check that each loop that adds to it ends");
  }
  check_object_memory();
}

size_t wrap_index(int64_t index, size_t size, std::string_view what) {
  const auto length = static_cast<int64_t>(size);
  if (index >= -length && index < length) return index < 0 ? index + length : index;
  throw error("IndexError", "{} index out of range", what)
      .note(kp::format("the index is {} and the length is {}", index, size));
}

size_t item_index(const Value& key, FunctionRef<size_t()> size, std::string_view what) {
  if (!has_index(key)) {
    if (what == "string") {
      throw error("TypeError", "string indices must be integers, not '{}'", type_name(key));
    }
    throw error("TypeError", "{} indices must be integers or slices, not {}",
                what.substr(0, what.find(' ')), type_name(key));
  }
  // `__index__` may run any code, so the size is read after it.
  const Value index = to_index(key);
  if (!index.is_small_int())
    throw Error("IndexError", "cannot fit 'int' into an index-sized integer");
  return wrap_index(index.int_value(), size(), what);
}

std::string guarded_repr(Object& collection, std::string_view placeholder,
                         FunctionRef<std::string()> describe) {
  if (std::count(being_described.begin(), being_described.end(), &collection) > 0) {
    return std::string(placeholder);
  }
  struct Entry {
    explicit Entry(const Object& object) { being_described.push_back(&object); }
    ~Entry() { being_described.pop_back(); }
  } const entry(collection);
  return describe();
}

std::string join_reprs(const Value& iterator) {
  std::string text;
  std::string_view gap;
  while (const Value item = next(iterator)) {
    text.append(std::exchange(gap, ", ")).append(repr(item));
    check_size(static_cast<int64_t>(text.size()), 1);
  }
  return text;
}

std::string quoted(std::string_view text, bool is_bytes) {
  const auto has = [&](char mark) { return text.find(mark) != std::string_view::npos; };
  const char quote = has('\'') && !has('"') ? '"' : '\'';
  std::string literal(1, quote);
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    const char32_t character =
        is_bytes ? static_cast<unsigned char>(text[offset++]) : unicode::decode(text, offset);
    if (character == '\\' || character == static_cast<char32_t>(quote)) literal += '\\';
    if ((character >= ' ' && character <= '~') || (!is_bytes && unicode::is_printable(character))) {
      literal += text.substr(start, offset - start);
    } else {
      append_escape(literal, character);
    }
  }
  return literal + quote;
}

void throw_unhashable(const Object& object) {
  throw error("TypeError", "unhashable type: '{}'", object.type().name());
}

}  // namespace kp::py
