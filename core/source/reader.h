#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/diagnostic.h"

/// Turns files as people save and paste them into Python; docs/files.md has the rules. Bytes go
/// through `decode` once, where they come in. All else here takes decoded text.
namespace kp::source {

/// The text that stands for a file in an editor or a link: a notebook's cells as one script, and
/// any other file as it is. Throws a located error if there is none.
std::string editor_text(const SourceFile& file);

/// The warnings and notes about what will not run as it is written.
std::vector<Diagnostic> remarks_on(const SourceFile& file);

/// Reads the files of one run, and must outlive their errors.
class Reader {
 public:
  struct ModuleText {
    std::string path;
    std::string text;
  };

  /// What to run, in order and with the same globals: the file itself, or each code cell of a
  /// notebook under a name such as "a.ipynb:cell 3".
  std::vector<std::unique_ptr<SourceFile>> parts_of(std::string path, std::string text);

  /// A module from a `%%writefile` cell of those files. Its path and its lines are the cell's.
  std::optional<ModuleText> written_module(std::string_view name) const;

 private:
  struct Written {
    std::string path;
    /// That of the `%%writefile`, at whose end `body` starts.
    uint32_t line;
    std::string body;
  };

  std::vector<std::unique_ptr<SourceFile>> notebooks_;
  std::map<std::string, Written, std::less<>> modules_;
};

}  // namespace kp::source
