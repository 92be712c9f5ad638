#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

/// The zlib format (RFC 1950), which a browser's `CompressionStream` calls "deflate".
namespace kp::link {

std::string deflate(std::string_view bytes);

struct Inflated {
  enum class Status : uint8_t { Ok, Corrupt, TooLarge };

  Status status;
  std::string bytes;
};

/// Stops as soon as the result passes `most_bytes`.
Inflated inflate(std::string_view stream, size_t most_bytes);

}  // namespace kp::link
