#include "link/zlib_stream.h"

#include <boost/beast/zlib/deflate_stream.hpp>
#include <boost/beast/zlib/inflate_stream.hpp>

namespace kp::link {
namespace {

// Beast's port of zlib is headers only, so it serves wasm too. It leaves the frame to its caller.
namespace zlib = boost::beast::zlib;

constexpr std::string_view kHeader = "\x78\xDA";
constexpr size_t kChecksumBytes = 4;
constexpr int kBestLevel = 9;
constexpr int kWindowBits = 15;
constexpr int kMemoryLevel = 8;

/// Adler-32, with its highest byte first.
std::string checksum(std::string_view bytes) {
  constexpr uint32_t kModulus = 65521;
  uint32_t low = 1;
  uint32_t high = 0;
  for (const unsigned char byte : bytes) {
    low = (low + byte) % kModulus;
    high = (high + low) % kModulus;
  }
  return {static_cast<char>(high >> 8), static_cast<char>(high), static_cast<char>(low >> 8),
          static_cast<char>(low)};
}

bool has_header(std::string_view stream) {
  constexpr unsigned kDeflateMethod = 8;
  constexpr unsigned kHasDictionary = 0x20;
  if (stream.size() < kHeader.size() + kChecksumBytes) return false;
  const unsigned method = static_cast<unsigned char>(stream[0]);
  const unsigned flags = static_cast<unsigned char>(stream[1]);
  return (method & 0x8F) == kDeflateMethod && (flags & kHasDictionary) == 0 &&
         (method << 8 | flags) % 31 == 0;
}

/// Passes all of `input` through `stream`, and shrinks `output` to what was written to it.
/// True if the stream came to its end.
bool transform(auto& stream, std::string_view input, std::string& output) {
  zlib::z_params buffers{.next_in = input.data(),
                         .avail_in = input.size(),
                         .next_out = output.data(),
                         .avail_out = output.size()};
  boost::beast::error_code outcome;
  stream.write(buffers, zlib::Flush::finish, outcome);
  output.resize(buffers.total_out);
  return outcome == zlib::error::end_of_stream;
}

}  // namespace

std::string deflate(std::string_view bytes) {
  zlib::deflate_stream deflater;
  deflater.reset(kBestLevel, kWindowBits, kMemoryLevel, zlib::Strategy::normal);
  std::string packed(zlib::deflate_upper_bound(bytes.size()), '\0');
  transform(deflater, bytes, packed);
  return std::string(kHeader) + packed + checksum(bytes);
}

Inflated inflate(std::string_view stream, size_t most_bytes) {
  if (!has_header(stream)) return {Inflated::Status::Corrupt};
  zlib::inflate_stream inflater;
  std::string bytes(most_bytes + 1, '\0');
  const bool has_ended = transform(inflater, stream.substr(kHeader.size()), bytes);
  if (bytes.size() > most_bytes) return {Inflated::Status::TooLarge};
  if (!has_ended || !stream.ends_with(checksum(bytes))) return {Inflated::Status::Corrupt};
  return {Inflated::Status::Ok, std::move(bytes)};
}

}  // namespace kp::link
