#pragma once

#include <cstdint>
#include <string>

namespace kp::protocol {

/// A message as docs/protocol.md lays it out, made without the codec.
inline std::string framed(const std::string& header, const std::string& payload = "") {
  std::string length;
  for (int shift = 0; shift < 32; shift += 8) length += static_cast<char>(header.size() >> shift);
  return length + header + payload;
}

}  // namespace kp::protocol
