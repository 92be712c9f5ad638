#include "remote/fingerprint.h"

#include <boost/hash2/xxhash.hpp>

namespace kp::remote {

uint64_t fingerprint(std::span<const std::byte> bytes) {
  boost::hash2::xxhash_64 hash;
  hash.update(bytes.data(), bytes.size());
  return hash.result();
}

}  // namespace kp::remote
