#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace kp::agent {

struct SiteFile {
  std::filesystem::path path;
  uintmax_t size = 0;
  std::string_view content_type;
  std::string_view cache_control;
  /// Changes when the file does.
  std::string etag;
};

/// The built page. It holds nothing secret, so no token is asked for it.
class Site {
 public:
  explicit Site(std::filesystem::path root) : root_(std::move(root)) {}

  const std::filesystem::path& root() const { return root_; }
  bool is_built() const { return find("/").has_value(); }
  /// The file for a URL's path. Hidden files are never found, nor is anything outside the root,
  /// whether by `..` or by a link.
  std::optional<SiteFile> find(std::string_view url_path) const;

 private:
  std::filesystem::path root_;
};

}  // namespace kp::agent
