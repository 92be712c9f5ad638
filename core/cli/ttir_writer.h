#pragma once

#include <map>
#include <string>

#include "cli/system.h"

namespace kp::cli {

/// Writes NAME.ttir, then NAME.2.ttir and so on for further specialisations of one name. The
/// PTX of each goes beside it.
class TtirWriter {
 public:
  TtirWriter(System& system, Console& screen, std::string directory)
      : system_(system), screen_(screen), directory_(std::move(directory)) {}

  bool has_failed() const { return has_failed_; }
  bool has_written() const { return !counts_.empty(); }

  void add_ttir(std::string_view kernel_name, std::string_view ttir);
  void add_ptx(std::string_view ptx, bool is_tritons);
  /// Names the further specialisations that an earlier run has left, which look like this one's.
  void mention_leftovers();

 private:
  /// Without its extension.
  std::string path_of(const std::string& stem, int number) const;
  void write(const std::string& path, std::string_view text);

  System& system_;
  Console& screen_;
  std::string directory_;
  std::map<std::string, int> counts_;
  /// The path of the latest TTIR, without its extension.
  std::string latest_;
  bool has_failed_ = false;
};

}  // namespace kp::cli
