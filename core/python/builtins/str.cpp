#include "python/builtins/codecs.h"
#include "python/builtins/format_string.h"
#include "python/builtins/text.h"
#include "python/exceptions.h"
#include "python/library.h"
#include "syntax/unicode.h"

namespace kp::py {
namespace {

using OptionalText = std::optional<std::string_view>;

Value construct(Arg object, OptionalText encoding, OptionalText errors) {
  if (!encoding && !errors) return make<Str>(str(object));
  const Bytes* bytes = object.as<Bytes>();
  if (!bytes) throw error("TypeError", "decoding {} is not supported", type_name(object));
  return make<Str>(decode(bytes->data, encoding.value_or("utf-8"), errors.value_or("strict")));
}

std::vector<Value> code_points(std::string_view text) {
  check_size(static_cast<int64_t>(count_code_points(text)), sizeof(Value));
  std::vector<Value> codes;
  for (size_t at = 0; at < text.size();) codes.emplace_back(uint32_t{unicode::decode(text, at)});
  return codes;
}

bool is_identifier(std::string_view text) {
  size_t at = 0;
  if (text.empty() || !unicode::is_name_start(unicode::decode(text, at))) return false;
  while (at < text.size()) {
    if (!unicode::is_name_part(unicode::decode(text, at))) return false;
  }
  return true;
}

Value make_translation(Arg from, OptionalText to, OptionalText deleted) {
  const Ref<Dict> table = make<Dict>();
  if (!to) {
    Dict* mapping = from.as<Dict>();
    if (!mapping)
      throw error("TypeError", "if you give only one argument to maketrans it must be a dict");
    mapping->for_each([&](const Value& key, const Value& value) {
      const Str* character = key.as<Str>();
      if (character && character->length() != 1) {
        throw error("ValueError", "string keys in translate table must be of length 1");
      }
      table->set(character ? code_points(character->text())[0] : to_index(key), value);
    });
    return table;
  }
  const std::vector<Value> keys = code_points(as_text(from));
  const std::vector<Value> values = code_points(*to);
  if (keys.size() != values.size()) {
    throw error("ValueError", "the first two maketrans arguments must have equal length");
  }
  for (size_t i = 0; i < keys.size(); ++i) table->set(keys[i], values[i]);
  for (const Value& code : code_points(deleted.value_or(""))) table->set(code, None);
  return table;
}

Value translation_of(const Value& code, const Value& table) {
  // A plain dictionary is searched without the cost of an exception for each miss.
  if (&type_of(table) == &Dict::py_type) {
    const Value* found = table.as<Dict>()->find(code);
    return found ? *found : code;
  }
  try {
    return get_item(table, code);
  } catch (const Error& fault) {
    if (!matches(fault, "LookupError")) throw;
    return code;
  }
}

std::string translate(std::string_view text, Arg table) {
  std::string result;
  for (const Value& code : code_points(text)) {
    const Value target = translation_of(code, table);
    if (target.is_none()) continue;
    result += has_index(target) ? character_text(as_int(target)) : std::string(as_text(target));
    check_size(static_cast<int64_t>(result.size()), 1);
  }
  return result;
}

}  // namespace

void define_str(Namespace& type) {
  type.constructor("str(object='', encoding=?, errors=?)", construct);
  define_text_searches(type);
  define_text_styles(type);
  type.def("casefold(self)", [](std::string_view self) {
    return call_method(call_method(self, "upper"_n), "lower"_n);
  });
  type.def("isidentifier(self)", is_identifier);
  type.def("encode(self, encoding='utf-8', errors='strict')",
           [](std::string_view self, std::string_view encoding, std::string_view errors) {
             return make<Bytes>(encode(self, encoding, errors));
           });
  type.def("format(self, /, *args, **kwargs)",
           [](std::string_view self, Tuple& positional, Arg named) {
             return format_string(self, positional.items(), named);
           });
  type.def("format_map(self, mapping, /)",
           [](std::string_view self, Arg named) { return format_string(self, {}, named); });
  type.static_method("maketrans(x, y=?, z=?, /)", make_translation);
  type.def("translate(self, table, /)", translate);
}

}  // namespace kp::py
