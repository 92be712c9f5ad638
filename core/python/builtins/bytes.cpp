#include "python/builtins/bytes.h"

#include <algorithm>

#include "python/builtins/codecs.h"
#include "python/builtins/text.h"
#include "python/library.h"
#include "syntax/unicode.h"

namespace kp::py {
namespace {

using OptionalText = std::optional<std::string_view>;

std::string initial_data(const Value& source, OptionalText encoding, OptionalText errors) {
  if (const Str* text = source.as<Str>()) {
    if (!encoding) throw error("TypeError", "string argument without an encoding");
    return encode(text->text(), *encoding, errors.value_or("strict"));
  }
  if (encoding || errors) throw error("TypeError", "encoding without a string argument");
  if (const Value converted = call_special(source, "__bytes__"_n)) return collect_bytes(converted);
  if (is_iterable(source) || !has_index(source)) return collect_bytes(source);
  const int64_t count = as_int(source);
  if (count < 0) throw error("ValueError", "negative count");
  return repeated({"\0", 1}, count);
}

std::string to_hex(Bytes& self, OptionalText separator, int64_t group) {
  const auto size = static_cast<int64_t>(self.data.size());
  std::string text;
  for (int64_t i = 0; i < size; ++i) {
    if (separator && i > 0 && group != 0 && (group > 0 ? size - i : i) % group == 0)
      text += *separator;
    text += kp::format("{:02x}", static_cast<unsigned char>(self.data[i]));
    check_size(static_cast<int64_t>(text.size()), 1);
  }
  return text;
}

Value from_hex(Arg type, std::string_view text) {
  std::string data;
  for (size_t at = 0; at < text.size(); ++at) {
    if (unicode::is_space(text[at])) continue;
    const int high = unicode::digit_value(text[at]);
    const int low = high < 16 && ++at < text.size() ? unicode::digit_value(text[at]) : 16;
    if (low >= 16) {
      throw error("ValueError", "non-hexadecimal number found in fromhex() arg at position {}", at);
    }
    data += static_cast<char>(high * 16 + low);
  }
  return call(type, {make<Bytes>(data)});
}

void define_shared_methods(Namespace& type) {
  define_text_searches(type);
  define_text_styles(type);
  type.def("decode(self, encoding='utf-8', errors='strict')",
           [](Bytes& self, std::string_view encoding, std::string_view errors) {
             return decode(self.data, encoding, errors);
           });
  type.def("hex(self, sep=?, bytes_per_sep=1)", to_hex);
  type.class_method("fromhex(cls, string, /)", from_hex);
}

/// The receiver of a method that only `bytearray` has.
struct ByteArray {
  std::string& data;
};

}  // namespace

template <>
struct Convert<ByteArray> {
  static ByteArray from(const Value& value, ArgumentSite site) {
    Bytes* bytes = value.as<Bytes>();
    if (!bytes || !bytes->is_mutable) site.reject("bytearray", value);
    return {bytes->data};
  }
};

std::string collect_bytes(const Value& source) {
  if (const Bytes* bytes = source.as<Bytes>()) return bytes->data;
  if (source.as<Str>() || !is_iterable(source)) {
    throw error("TypeError", "cannot convert '{}' object to bytes", type_name(source));
  }
  std::string data;
  iterate(source, [&](const Value& item) {
    data += as_byte(item);
    check_size(static_cast<int64_t>(data.size()), 1);
  });
  return data;
}

void define_bytes(Namespace& type) {
  type.constructor("bytes(source=(), encoding=?, errors=?)",
                   [](Arg source, OptionalText encoding, OptionalText errors) {
                     return make<Bytes>(initial_data(source, encoding, errors));
                   });
  define_shared_methods(type);
}

void define_bytearray(Namespace& type) {
  type.constructor("bytearray()", [](const Args&) { return make<Bytes>("", /*is_mutable=*/true); });
  type.def("__init__(self, source=(), encoding=?, errors=?)",
           [](ByteArray self, Arg source, OptionalText encoding, OptionalText errors) {
             self.data = initial_data(source, encoding, errors);
           });
  define_shared_methods(type);
  const auto extend = [](ByteArray self, std::string_view more) {
    check_size(static_cast<int64_t>(self.data.size() + more.size()), 1);
    self.data += more;
  };
  type.def("append(self, item, /)",
           [extend](ByteArray self, Arg item) { extend(self, std::string{as_byte(item)}); });
  type.def("extend(self, iterable, /)",
           [extend](ByteArray self, Arg items) { extend(self, collect_bytes(items)); });
  type.def("insert(self, index, item, /)", [](Arg self, Arg index, Arg item) {
    set_item(self, make<Slice>(index, index, None), make<Bytes>(std::string{as_byte(item)}));
  });
  type.def("pop(self, index=-1, /)", [](ByteArray self, int64_t index) {
    const size_t at = wrap_index(index, self.data.size(), "pop");
    const int byte = static_cast<unsigned char>(self.data[at]);
    self.data.erase(at, 1);
    return byte;
  });
  type.def("remove(self, value, /)", [](ByteArray self, Arg item) {
    const size_t at = self.data.find(as_byte(item));
    if (at == std::string::npos) throw error("ValueError", "value not found in bytearray");
    self.data.erase(at, 1);
  });
  type.def("clear(self)", [](ByteArray self) { self.data.clear(); });
  type.def("reverse(self)",
           [](ByteArray self) { std::reverse(self.data.begin(), self.data.end()); });
  type.def("copy(self)",
           [](ByteArray self) { return make<Bytes>(self.data, /*is_mutable=*/true); });
}

}  // namespace kp::py
