#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kp {

/// Both start at 1. Columns count code points.
struct LineColumn {
  uint32_t line = 0;
  uint32_t column = 0;
};

/// UTF-8 text with a name. It must outlive every `Span` into it.
class SourceFile {
 public:
  enum class Origin : uint8_t { User, Library };

  SourceFile(std::string name, std::string text, Origin origin = Origin::User);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }
  /// Kernelpad's embedded Python, which error messages leave out of the call path.
  bool is_library() const { return origin_ == Origin::Library; }

  LineColumn position(uint32_t offset) const;
  /// The text of a line without its ending.
  std::string_view line(uint32_t number) const;

 private:
  std::string name_;
  std::string text_;
  Origin origin_;
  std::vector<uint32_t> line_starts_;
};

/// A half-open range of bytes in a file.
struct Span {
  const SourceFile* file = nullptr;
  uint32_t begin = 0;
  uint32_t end = 0;

  std::string_view text() const { return file->text().substr(begin, end - begin); }
  bool operator==(const Span&) const = default;
};

size_t count_code_points(std::string_view utf8);

}  // namespace kp
