#include "property.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>

namespace kp::fuzz {

void fail(std::string_view property, std::string_view detail) {
  const std::string text = kp::format("A property does not hold: {}\n{}\n", property, detail);
  std::fwrite(text.data(), 1, text.size(), stderr);
  std::abort();
}

bool is_accepted(std::initializer_list<std::string_view> kinds, FunctionRef<void()> action) {
  try {
    action();
    return true;
  } catch (const Error& refusal) {
    const Diagnostic& problem = refusal.diagnostic();
    if (std::ranges::find(kinds, problem.kind) == kinds.end() || problem.message.empty()) {
      fail("a refusal is of a stated kind, and says why", render(problem));
    }
    return false;
  }
}

std::string_view take_until(char separator, std::string_view& input) {
  const std::string_view taken = input.substr(0, input.find(separator));
  input.remove_prefix(std::min(input.size(), taken.size() + 1));
  return taken;
}

// It judges the code under test, so it shares no decoder with that.
bool is_utf8(std::string_view text) {
  constexpr char32_t kLeastOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
  for (size_t at = 0; at < text.size();) {
    const auto first = static_cast<uint8_t>(text[at++]);
    const int length = std::countl_one(first);
    if (length == 0) continue;
    if (length == 1 || length > 4) return false;
    char32_t character = first & 0x7F >> length;
    for (int i = 1; i < length; ++i) {
      if (at == text.size() || (text[at] & 0xC0) != 0x80) return false;
      character = character << 6 | (text[at++] & 0x3F);
    }
    const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < kLeastOfLength[length] || character > 0x10FFFF || is_surrogate) return false;
  }
  return true;
}

void require_inside_file(const Span& span) {
  require(span.file != nullptr && span.begin <= span.end && span.end <= span.file->text().size(),
          "a span lies inside its file");
}

}  // namespace kp::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  kp::fuzz::test_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
