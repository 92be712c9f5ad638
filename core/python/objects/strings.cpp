#include "python/library.h"
#include "python/native.h"
#include "python/objects/collections.h"
#include "python/objects/comparison.h"
#include "python/objects/dunders.h"
#include "python/objects/iterators.h"

namespace kp::py {
namespace {

template <Type::Define kDefineMethods>
void define_text_type(Namespace& type) {
  keep_operators(type, {BinaryOperator::Add, BinaryOperator::Mul, BinaryOperator::Mod});
  kDefineMethods(type);
}

/// FNV-1a, so that hashes are the same in every run and on every target. Never 0 or -1.
int64_t hash_bytes(std::string_view bytes) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  hash = (hash ^ hash >> 32) >> 1;
  return hash == 0 ? 1 : static_cast<int64_t>(hash);
}

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/// The character at `offset`, which is moved past it.
std::string_view take_character(std::string_view text, size_t& offset) {
  const size_t start = offset++;
  while (offset < text.size() && continues_character(text[offset])) ++offset;
  return text.substr(start, offset - start);
}

std::string concatenate(const std::string& left, const std::string& right) {
  check_size(static_cast<int64_t>(left.size() + right.size()), 1);
  return left + right;
}

std::string slice_text(const Str& text, const Slice::Indices& slice) {
  if (slice.count == 0) return {};
  if (slice.step == 1) {
    const size_t first = text.byte_offset(slice.start);
    return text.text().substr(first, text.byte_offset(slice.stop) - first);
  }
  if (text.is_ascii()) return take_slice<std::string>(text.text(), slice);
  std::vector<std::string_view> characters;
  for (size_t offset = 0; offset < text.text().size();) {
    characters.push_back(take_character(text.text(), offset));
  }
  return join(take_slice<std::vector<std::string_view>>(characters, slice), "");
}

char byte_value(const Value& value) {
  const int64_t number = as_int(value);
  if (number < 0 || number > 255) throw Error("ValueError", "byte must be in range(0, 256)");
  return static_cast<char>(number);
}

}  // namespace

Type Str::py_type = Type::native<Str>("str", define_text_type<define_str>);
Type Bytes::py_type = Type::native<Bytes>("bytes", define_text_type<define_bytes>);
Type Bytes::bytearray_type = Type::native<Bytes>("bytearray", define_text_type<define_bytearray>);

Str::Str(std::string text)
    : Object(py_type), text_(std::move(text)), length_(count_code_points(text_)) {}

size_t Str::byte_offset(size_t index) const {
  if (is_ascii()) return index;
  size_t offset = 0;
  for (size_t i = 0; i < index; ++i) take_character(text_, offset);
  return offset;
}

void Str::append(const Str& suffix) {
  check_size(static_cast<int64_t>(text_.size() + suffix.text_.size()), 1);
  text_ += suffix.text_;
  length_ += suffix.length_;
  hash_ = 0;
}

int64_t Str::compute_hash() const { return hash_ = hash_bytes(text_); }

Value Str::binary(BinaryOperator op, const Value& other, bool reflected) {
  if (op == BinaryOperator::Mod && !reflected) return percent_format(text_, other);
  if (op == BinaryOperator::Mul && has_index(other))
    return repeat<std::string>(text_, as_int(other));
  const Str* right = other.as<Str>();
  if (op != BinaryOperator::Add || right == nullptr || reflected) return {};
  return concatenate(text_, right->text_);
}

Value Str::compare(CompareOperator op, const Value& other) {
  const Str* right = other.as<Str>();
  return right ? holds(op, text_.compare(right->text_), 0) : Value();
}

Value Str::get_item(const Value& key) {
  if (const Slice* slice = key.as<Slice>()) return slice_text(*this, slice->indices(len()));
  size_t offset = byte_offset(item_index(key, [&] { return length_; }, "string"));
  return take_character(text_, offset);
}

bool Str::contains(const Value& item) {
  if (const Str* part = item.as<Str>()) return text_.find(part->text_) != std::string::npos;
  throw error("TypeError", "'in <string>' requires string as left operand, not {}",
              type_name(item));
}

Value Str::iter() {
  return make<Cursor>(this, [](Cursor& cursor) -> Value {
    const std::string& text = cursor.source_as<Str>().text();
    return cursor.position < text.size() ? take_character(text, cursor.position) : Value();
  });
}

std::string Str::repr() { return quoted(text_, /*is_bytes=*/false); }

std::string Str::format(std::string_view spec) {
  return spec.empty() ? py::str(this) : format_builtin(this, spec);
}

Value Bytes::binary(BinaryOperator op, const Value& other, bool reflected) {
  if (op == BinaryOperator::Mod && !reflected) throw unsupported("formatting bytes with %");
  if (op == BinaryOperator::Mul && has_index(other)) {
    return make<Bytes>(repeat<std::string>(data, as_int(other)), is_mutable);
  }
  const Bytes* right = other.as<Bytes>();
  if (op != BinaryOperator::Add || right == nullptr || reflected) return {};
  return make<Bytes>(concatenate(data, right->data), is_mutable);
}

Value Bytes::inplace(BinaryOperator op, const Value& other) {
  const Value result = is_mutable ? binary(op, other, false) : Value();
  if (!result) return {};
  data = std::move(result.as<Bytes>()->data);
  return this;
}

Value Bytes::compare(CompareOperator op, const Value& other) {
  const Bytes* right = other.as<Bytes>();
  return right ? holds(op, data.compare(right->data), 0) : Value();
}

Value Bytes::get_item(const Value& key) {
  if (const Slice* slice = key.as<Slice>()) {
    return make<Bytes>(take_slice<std::string>(data, slice->indices_in(*this)), is_mutable);
  }
  const size_t index = item_index(key, [&] { return data.size(); }, type().name());
  return static_cast<unsigned char>(data[index]);
}

void Bytes::set_item(const Value& key, const Value& value) {
  if (!is_mutable) return Object::set_item(key, value);
  if (const Slice* slice = key.as<Slice>()) {
    if (!value) return delete_slice(data, slice->indices_in(*this));
    std::string source;
    iterate(value, [&](const Value& item) { source += byte_value(item); });
    return assign_slice(data, slice->indices_in(*this), source);
  }
  const std::string replacement(value ? 1 : 0, value ? byte_value(value) : '\0');
  data.replace(item_index(key, [&] { return data.size(); }, "bytearray"), 1, replacement);
}

bool Bytes::contains(const Value& item) {
  const Bytes* part = item.as<Bytes>();
  return (part ? data.find(part->data) : data.find(byte_value(item))) != std::string::npos;
}

Value Bytes::iter() {
  return make<Cursor>(this, [](Cursor& cursor) -> Value {
    const std::string& bytes = cursor.source_as<Bytes>().data;
    if (cursor.position >= bytes.size()) return {};
    return static_cast<unsigned char>(bytes[cursor.position++]);
  });
}

int64_t Bytes::hash() {
  if (is_mutable) throw_unhashable(*this);
  return hash_bytes(data);
}

std::string Bytes::repr() {
  const std::string literal = "b" + quoted(data, /*is_bytes=*/true);
  return is_mutable ? kp::format("{}({})", type().name(), literal) : literal;
}

}  // namespace kp::py
