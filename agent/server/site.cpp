#include "server/site.h"

#include <algorithm>
#include <charconv>

#include "support/format.h"

namespace kp::agent {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> percent_decoded(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '%') {
      const std::string_view digits = text.substr(i + 1, 2);
      const char* end = std::from_chars(digits.begin(), digits.end(), byte, 16).ptr;
      if (end != digits.begin() + 2) return std::nullopt;
      i += 2;
    }
    if (byte == 0) return std::nullopt;
    plain += static_cast<char>(byte);
  }
  return plain;
}

std::string_view content_type_of(const fs::path& file) {
  constexpr std::pair<std::string_view, std::string_view> kTypes[] = {
      {".css", "text/css; charset=utf-8"},
      {".html", "text/html; charset=utf-8"},
      {".ico", "image/x-icon"},
      {".js", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".map", "application/json"},
      {".mjs", "text/javascript; charset=utf-8"},
      {".png", "image/png"},
      {".py", "text/plain; charset=utf-8"},
      {".svg", "image/svg+xml"},
      {".ttf", "font/ttf"},
      {".txt", "text/plain; charset=utf-8"},
      {".wasm", "application/wasm"},
      {".webmanifest", "application/manifest+json"},
      {".woff2", "font/woff2"}};
  for (const auto& [extension, type] : kTypes) {
    if (file.extension() == extension) return type;
  }
  return "application/octet-stream";
}

bool lies_within(const fs::path& file, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first ==
         folder.end();
}

}  // namespace

std::optional<SiteFile> Site::find(std::string_view url_path) const try {
  std::optional<std::string> name = percent_decoded(url_path);
  if (!name || !name->starts_with('/') || name->find("/.") != std::string::npos) {
    return std::nullopt;
  }
  if (name->ends_with('/')) *name += "index.html";

  const fs::path root = fs::canonical(root_);
  const fs::path file = fs::canonical(root.native() + *name);
  if (!lies_within(file, root) || !fs::is_regular_file(file)) return std::nullopt;
  // The build names each file in assets/ by its content.
  const bool never_changes = name->starts_with("/assets/");
  return SiteFile{
      .path = file,
      .size = fs::file_size(file),
      .content_type = content_type_of(*name),
      .cache_control = never_changes ? "max-age=31536000, immutable" : "no-cache",
      .etag = kp::format("\"{:x}-{:x}\"", fs::file_size(file),
                         uint64_t(fs::last_write_time(file).time_since_epoch().count()))};
} catch (const fs::filesystem_error&) {
  return std::nullopt;
}

}  // namespace kp::agent
