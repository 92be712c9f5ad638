#pragma once

#include <optional>
#include <string>
#include <utility>

#include "support/console.h"

/// What imports.js provides. Text goes out as a pointer and a size, and comes in through an inbox.
extern "C" {
void kp_host_write(kp::Console::Stream stream, const char* text, size_t size);
void kp_host_report(const char* json, size_t size);
void kp_host_notify(const char* json, size_t size);
/// Lets the host send on what it has held back, and says whether nothing is left.
bool kp_host_release_output();
void kp_host_answer(const char* json, size_t json_size, const char* bytes, size_t size);
/// These two leave the bytes in the inbox.
bool kp_host_read_file(const char* path, size_t size, size_t most_bytes);
bool kp_host_read_input(size_t most_bytes);
bool kp_host_write_file(const char* path, size_t path_size, const char* text, size_t text_size);
/// Takes an `Order`.
bool kp_host_obey(const char* json, size_t size);
}

namespace kp {

inline std::string inbox;

inline std::string take_inbox() { return std::exchange(inbox, {}); }

inline std::optional<std::string> read_host_file(const std::string& path, size_t most_bytes) {
  if (!kp_host_read_file(path.data(), path.size(), most_bytes)) return std::nullopt;
  return take_inbox();
}

}  // namespace kp
