#include "inspect/listing.h"

#include <charconv>

#include "ir/descriptors.h"
#include "ir/ttir.h"

namespace kp::inspect {
namespace {

constexpr std::string_view kAlias = "#loc";
constexpr size_t kNone = std::string_view::npos;

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (size_t start = 0; start < text.size(); start += lines.back().size() + 1) {
    lines.push_back(text.substr(start, text.find('\n', start) - start));
  }
  return lines;
}

uint32_t leading_number(std::string_view text) {
  uint32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// The script's line for each `#locN` that the text defines.
class Aliases {
 public:
  Aliases(std::span<const std::string_view> lines, const std::string& script_name) {
    const std::string in_script = kp::format("(\"{}\":", script_name);
    for (const std::string_view line : lines) {
      if (!line.starts_with(kAlias)) continue;
      const std::string_view definition = line.substr(kAlias.size());
      const size_t place = definition.find(in_script);
      lines_[leading_number(definition)] =
          place != kNone ? leading_number(definition.substr(place + in_script.size()))
                         : first_line_in(definition);
    }
  }

  /// That of the first alias in `text` that has one. A call site names its callee first.
  uint32_t first_line_in(std::string_view text) const {
    for (size_t at = text.find(kAlias); at != kNone; at = text.find(kAlias, at + 1)) {
      const auto alias = lines_.find(leading_number(text.substr(at + kAlias.size())));
      if (alias != lines_.end() && alias->second != 0) return alias->second;
    }
    return 0;
  }

 private:
  std::map<uint32_t, uint32_t> lines_;
};

}  // namespace

Listing ttir_listing(const Report& report, const SpecializationRecord& specialization) {
  const ir::Kernel optimized = ir::optimized_for_gpu(specialization.kernel);
  Listing listing{ir::to_ttir(optimized)};
  const std::vector<std::string_view> lines = split_lines(listing.text);
  const Aliases aliases(lines, report.script_name);

  // An op with regions has its location on its last line, which is indented as its first is.
  std::map<size_t, uint32_t> closing_lines;
  listing.source_lines.resize(lines.size());
  for (size_t i = lines.size(); i-- > 0;) {
    if (lines[i].starts_with(kAlias)) continue;
    uint32_t& line = closing_lines[lines[i].find_first_not_of(' ')];
    if (!lines[i].ends_with('{')) line = aliases.first_line_in(lines[i]);
    listing.source_lines[i] = line;
  }
  return listing;
}

}  // namespace kp::inspect
