#include "source/notebook.h"

#include <nlohmann/json.hpp>

#include "source/encoding.h"
#include "source/lines.h"
#include "support/limits.h"
#include "syntax/literals.h"

namespace kp::source {
namespace {

/// A longer line of a text cell is an embedded picture.
constexpr size_t kLongestComment = 2000;

/// Takes the events of the JSON parser, so that outputs, which are most of a file, are never kept.
class CellCollector {
 public:
  explicit CellCollector(const SourceFile& file) : file_(file) {}

  Notebook finish() && {
    if (!has_cells_) {
      throw refusal("this notebook has no list of cells")
          .help("open it in Jupyter and save it again, which gives it format 4");
    }
    return std::move(notebook_);
  }

  bool null() { return true; }
  bool boolean(bool /*value*/) { return true; }
  bool number_integer(int64_t /*value*/) { return true; }
  bool number_unsigned(uint64_t /*value*/) { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) { return true; }
  bool binary(nlohmann::json::binary_t& /*value*/) { return true; }

  bool key(std::string& name) {
    if (depth_ == 1) is_in_cells_ = name == "cells";
    if (depth_ == kCellDepth) field_ = name;
    return true;
  }

  bool string(std::string& text) {
    if (!is_in_cells_ || depth_ < kCellDepth) return true;
    if (field_ == "cell_type") type_ = text;
    if (field_ == "source") source_ += text;
    return true;
  }

  bool start_array(size_t /*size*/) {
    has_cells_ |= ++depth_ == kCellDepth - 1 && is_in_cells_;
    return true;
  }

  bool end_array() {
    --depth_;
    return true;
  }

  bool start_object(size_t /*size*/) {
    ++depth_;
    return true;
  }

  bool end_object() {
    if (depth_-- == kCellDepth && is_in_cells_) add_cell();
    return true;
  }

  bool parse_error(size_t bytes_read, const std::string& /*token*/, const std::exception& /*why*/) {
    const std::string_view text = file_.text();
    const bool is_cut_off = bytes_read > text.size();
    size_t at = is_cut_off ? text.find_last_not_of(" \r\n") : bytes_read - 1;
    if (at == std::string_view::npos) at = 0;
    while (at > 0 && (text[at] & 0xC0) == 0x80) --at;
    throw syntax::syntax_error(
        span_of(file_, text.substr(at, 0)),
        is_cut_off ? "this notebook is cut off" : "this notebook is not valid JSON")
        .help("save it again, or download the raw file");
  }

 private:
  static constexpr size_t kCellDepth = 3;

  Error refusal(std::string message) const {
    return syntax::syntax_error({&file_, 0, 0}, std::move(message));
  }

  void add_cell() {
    if (++count_ > kMostCells)
      throw refusal(kp::format("this notebook has over {} cells", kMostCells));
    std::string& script = notebook_.script;
    const bool is_code = type_ == "code";
    if (!script.empty()) script += '\n';
    script += kp::format("{}{}\n", is_code ? kCodeCellMark : "# %% [markdown] cell ", count_);
    const auto begin = static_cast<uint32_t>(script.size());
    for (std::string_view rest = source_; !rest.empty(); script += '\n') {
      const std::string_view line = take_line(rest);
      if (!is_code) script += line.empty() ? "#" : "# ";
      script += is_code || line.size() <= kLongestComment ? line : "...";
      if (script.size() > kMostScriptBytes) {
        throw refusal(
            kp::format("this notebook's cells hold over {} MB", kMostScriptBytes / 1'000'000));
      }
    }
    if (is_code) notebook_.cells.push_back({count_, begin, static_cast<uint32_t>(script.size())});
    if (!is_one_of(type_, "code markdown raw")) {
      throw refusal(kp::format("cell {} of this notebook has no known `cell_type`", count_));
    }
    field_ = type_ = source_ = "";
  }

  const SourceFile& file_;
  Notebook notebook_;
  size_t depth_ = 0;
  size_t count_ = 0;
  bool is_in_cells_ = false;
  bool has_cells_ = false;
  /// Of the cell that is being read.
  std::string field_, type_, source_;
};

/// Python writes `NaN` and `Infinity` into outputs, though JSON has neither. Each becomes as many
/// 1s.
std::string with_finite_numbers(std::string_view text) {
  std::string json(text);
  bool is_in_string = false;
  for (size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    is_in_string ^= text[at] == '"';
    if (is_in_string || (text[at] != 'N' && text[at] != 'I')) continue;
    for (const std::string_view word : {"NaN", "Infinity"}) {
      if (text.substr(at).starts_with(word)) json.replace(at, word.size(), word.size(), '1');
    }
  }
  return json;
}

}  // namespace

bool is_notebook(const SourceFile& file) {
  std::string_view text = file.text();
  take(text, kByteOrderMark);
  const size_t first = text.find_first_not_of(" \t\r\n");
  // What an editor made of one may still bear its name.
  if (lower_case(file.name()).ends_with(".ipynb")) return !starts_cell(text);
  return first != std::string_view::npos && text[first] == '{' &&
         text.find(R"("cells")") != std::string_view::npos &&
         text.find(R"("cell_type")") != std::string_view::npos;
}

Notebook read_notebook(const SourceFile& file) {
  if (std::optional<Error> fault = encoding_fault(file)) throw std::move(*fault);
  CellCollector collector(file);
  const std::string json = with_finite_numbers(file.text());
  nlohmann::json::sax_parse(std::string_view(json), &collector);
  return std::move(collector).finish();
}

}  // namespace kp::source
