#include <algorithm>

#include "python/builtins/text.h"

namespace kp::py {
namespace {

using Bound = std::optional<int64_t>;
constexpr size_t kNowhere = std::string_view::npos;

enum class Side : uint8_t { Left, Right, Both };

/// The part between two indexes, or nothing if they cross.
std::optional<std::string_view> window(Text text, Bound start, Bound end) {
  const int64_t length = text.length();
  const auto from_front = [&](int64_t index) {
    return index < 0 ? std::max<int64_t>(index + length, 0) : index;
  };
  const int64_t first = from_front(start.value_or(0));
  const int64_t last = std::min(from_front(end.value_or(length)), length);
  if (first > last) return std::nullopt;
  const size_t offset = text.offset_of(first);
  return text.data().substr(offset, text.offset_of(last) - offset);
}

std::string needle_for(Text text, const Value& value) {
  if (!text.is_str() && has_index(value)) return {as_byte(value)};
  return std::string(text.operand(value));
}

size_t search(std::string_view data, std::string_view needle, Side side) {
  return side == Side::Left ? data.find(needle) : data.rfind(needle);
}

int64_t find(Text text, const Value& sub, Bound start, Bound end, Side side) {
  const std::string needle = needle_for(text, sub);
  const auto part = window(text, start, end);
  const size_t offset = part ? search(*part, needle, side) : kNowhere;
  return offset == kNowhere ? -1 : text.index_of(part->data() - text.data().data() + offset);
}

int64_t count(Text text, Arg sub, Bound start, Bound end) {
  const std::string needle = needle_for(text, sub);
  const auto part = window(text, start, end);
  if (!part) return 0;
  if (needle.empty())
    return static_cast<int64_t>(text.is_str() ? count_code_points(*part) : part->size()) + 1;
  int64_t found = 0;
  for (size_t at = part->find(needle); at != kNowhere; at = part->find(needle, at + needle.size()))
    ++found;
  return found;
}

bool has_affix(Text text, const Value& affixes, Bound start, Bound end, Side side) {
  const auto part = window(text, start, end);
  const auto fits = [&](const Value& affix) {
    const std::string_view data = text.operand(affix);
    return part && (side == Side::Left ? part->starts_with(data) : part->ends_with(data));
  };
  Tuple* choices = affixes.as<Tuple>();
  return choices ? std::any_of(choices->items().begin(), choices->items().end(), fits)
                 : fits(affixes);
}

/// Passes the characters at one end of `part`, a piece of `text`, while `test` holds for them.
void skip(Text text, std::string_view& part, Side side, FunctionRef<bool(char32_t)> test) {
  size_t begin = part.data() - text.data().data();
  size_t end = begin + part.size();
  for (size_t at = begin; side != Side::Right && at < end && test(text.read(at));) begin = at;
  for (size_t at = end; side != Side::Left && at > begin && test(text.read_back(at));) end = at;
  part = text.data().substr(begin, end - begin);
}

Value strip(Text text, const Value& characters, Side side) {
  const std::string_view set = characters.is_none() ? "" : text.operand(characters);
  std::string_view part = text.data();
  skip(text, part, side, [&](char32_t character) {
    if (characters.is_none()) return text.is_space(character);
    std::string encoded;
    text.append(encoded, character);
    return set.find(encoded) != kNowhere;
  });
  return text.like(part);
}

std::string_view separator_for(Text text, const Value& value) {
  const std::string_view separator = text.operand(value);
  if (separator.empty()) throw error("ValueError", "empty separator");
  return separator;
}

void split_words(Text text, int64_t cuts, Side side, List& parts) {
  std::string_view rest = text.data();
  while (true) {
    skip(text, rest, side, [&](char32_t character) { return text.is_space(character); });
    if (rest.empty()) return;
    if (cuts-- == 0) return parts.append(text.like(rest));
    const std::string_view before = rest;
    skip(text, rest, side, [&](char32_t character) { return !text.is_space(character); });
    parts.append(text.like(
        before.substr(side == Side::Left ? 0 : rest.size(), before.size() - rest.size())));
  }
}

void split_at(Text text, std::string_view separator, int64_t cuts, Side side, List& parts) {
  std::string_view rest = text.data();
  for (size_t at = 0; cuts-- != 0 && (at = search(rest, separator, side)) != kNowhere;) {
    std::string_view piece = rest.substr(0, at);
    rest.remove_prefix(at + separator.size());
    if (side == Side::Right) std::swap(piece, rest);
    parts.append(text.like(piece));
  }
  parts.append(text.like(rest));
}

Value split(Text text, const Value& separator, int64_t most_cuts, Side side) {
  const Ref<List> parts = make<List>();
  const int64_t cuts = std::max<int64_t>(most_cuts, -1);
  if (separator.is_none()) {
    split_words(text, cuts, side, *parts);
  } else {
    split_at(text, separator_for(text, separator), cuts, side, *parts);
  }
  if (side == Side::Right) std::reverse(parts->items.begin(), parts->items.end());
  return parts;
}

Value partition(Text text, const Value& value, Side side) {
  const std::string_view data = text.data();
  std::string_view separator = separator_for(text, value);
  size_t at = search(data, separator, side);
  if (at == kNowhere) {
    at = side == Side::Left ? data.size() : 0;
    separator = "";
  }
  return Tuple::of({text.like(data.substr(0, at)), text.like(separator),
                    text.like(data.substr(at + separator.size()))});
}

Value split_lines(Text text, bool keeps_ends) {
  const std::u32string_view breaks =
      text.is_str() ? U"\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029" : U"\n\r";
  const std::string_view data = text.data();
  const Ref<List> lines = make<List>();
  size_t begin = 0;
  for (size_t at = 0; at < data.size();) {
    const size_t end = at;
    if (breaks.find(text.read(at)) == kNowhere) continue;
    at += data.substr(end).starts_with("\r\n");
    lines->append(text.like(data.substr(begin, (keeps_ends ? at : end) - begin)));
    begin = at;
  }
  if (begin < data.size()) lines->append(text.like(data.substr(begin)));
  return lines;
}

Value join_items(Text separator, Arg iterable) {
  std::string joined;
  size_t index = 0;
  iterate(iterable, [&](const Value& item) {
    const std::optional<Text> piece = Text::of(item);
    if (!piece || piece->is_str() != separator.is_str()) {
      throw error("TypeError", "sequence item {}: expected {}, {} found", index,
                  separator.is_str() ? "str instance" : "a bytes-like object", type_name(item))
          .help(separator.is_str() ? "convert the items first, as with `map(str, items)`" : "");
    }
    if (index++ > 0) joined += separator.data();
    joined += piece->data();
    check_size(static_cast<int64_t>(joined.size()), 1);
  });
  return separator.like(joined);
}

Value replace(Text text, Arg old_value, Arg new_value, int64_t most) {
  const std::string_view data = text.data();
  const std::string_view target = text.operand(old_value);
  const std::string_view replacement = text.operand(new_value);
  std::string result;
  size_t copied = 0;
  size_t at = data.find(target);
  for (int64_t done = 0; at != kNowhere && done != most; ++done) {
    result.append(data.substr(copied, at - copied)).append(replacement);
    check_size(static_cast<int64_t>(result.size()), 1);
    copied = at += target.size();
    if (at == data.size()) break;
    if (target.empty()) text.read(at);
    at = data.find(target, at);
  }
  return text.like(result.append(data.substr(copied)));
}

void define_sided(Namespace& type, Side side) {
  const auto declare = [&](const char* left, const char* right, const char* parameters) {
    return kp::format("{}(self, {})", side == Side::Left ? left : right, parameters);
  };
  constexpr const char* kWindowed = "sub, start=None, end=None, /";
  type.def(declare("find", "rfind", kWindowed), [side](Text self, Arg sub, Bound start, Bound end) {
    return find(self, sub, start, end, side);
  });
  type.def(
      declare("index", "rindex", kWindowed), [side](Text self, Arg sub, Bound start, Bound end) {
        const int64_t index = find(self, sub, start, end, side);
        if (index < 0)
          throw error("ValueError", "{} not found", self.is_str() ? "substring" : "subsection");
        return index;
      });
  type.def(declare("startswith", "endswith", kWindowed),
           [side](Text self, Arg affix, Bound start, Bound end) {
             return has_affix(self, affix, start, end, side);
           });
  type.def(declare("removeprefix", "removesuffix", "affix, /"), [side](Text self, Arg affix) {
    const size_t size = self.operand(affix).size();
    const size_t cut = has_affix(self, affix, {}, {}, side) ? size : 0;
    return self.like(self.data().substr(side == Side::Left ? cut : 0, self.data().size() - cut));
  });
  type.def(declare("lstrip", "rstrip", "chars=None, /"),
           [side](Text self, Arg characters) { return strip(self, characters, side); });
  type.def(declare("split", "rsplit", "sep=None, maxsplit=-1"),
           [side](Text self, Arg separator, int64_t cuts) {
             return split(self, separator, cuts, side);
           });
  type.def(declare("partition", "rpartition", "sep, /"),
           [side](Text self, Arg separator) { return partition(self, separator, side); });
}

}  // namespace

void define_text_searches(Namespace& type) {
  define_sided(type, Side::Left);
  define_sided(type, Side::Right);
  type.def("strip(self, chars=None, /)",
           [](Text self, Arg characters) { return strip(self, characters, Side::Both); });
  type.def("count(self, sub, start=None, end=None, /)", count);
  type.def("splitlines(self, keepends=False)", split_lines);
  type.def("join(self, iterable, /)", join_items);
  type.def("replace(self, old, new, /, count=-1)", replace);
}

}  // namespace kp::py
