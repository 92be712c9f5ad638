// A link is JSON in zlib in base 64, and few changes to its text get past the checksum. So an
// input's first letter says at which layer the rest enters: Link, Zlib, Json, or Script, which is a
// base address, a newline and the code to share.

#include "link/link.h"

#include "link/base64url.h"
#include "link/state_json.h"
#include "link/zlib_stream.h"
#include "property.h"

namespace kp::fuzz {
namespace {

using namespace link;

constexpr std::string_view kBase = "https://example.org/";
constexpr size_t kMostInflatedBytes = 1 << 14;

void check_link(std::string_view text) {
  State state;
  if (!is_accepted({"LinkError"}, [&] { state = read(text); })) return;
  require(looks_like_link(text), "what opens as a link is not taken for a file's name");
  std::string again;
  // Another compressor may have packed it tighter.
  if (!is_accepted({"LinkError"}, [&] { again = make(kBase, state); })) return;
  require(read(again) == state, "an opened link can be shared again");
}

void check_stream(std::string_view stream) {
  require(from_base64url(to_base64url(stream)) == stream, "base 64 survives a round trip");
  const Inflated whole = inflate(stream, kMostInflatedBytes);
  if (whole.status != Inflated::Status::Ok) return;
  const size_t size = whole.bytes.size();
  require(inflate(stream, size).bytes == whole.bytes, "a stream may fill its limit");
  require(size == 0 || inflate(stream, size - 1).status == Inflated::Status::TooLarge,
          "a stream may not pass its limit");
}

void check_json(std::string_view text) {
  const std::optional<State> state = from_json(text);
  if (!state) return;
  require(is_utf8(state->code) && is_utf8(state->name), "a link gives only UTF-8");
  const std::optional<std::string> written = to_json(*state);
  require(written && from_json(*written) == state, "a state survives a round trip");
}

void check_script(std::string_view input) {
  const std::string_view base = take_until('\n', input);
  require(inflate(deflate(input), input.size()).bytes == input, "zlib survives a round trip");
  const State state{.code = std::string(input)};
  require(to_json(state).has_value() == is_utf8(input), "all UTF-8 is shared, and nothing else");
  std::string text;
  if (!is_accepted({"LinkError"}, [&] { text = make(base, state); })) return;
  require(read(text) == state, "a script survives a round trip");
  const size_t host = text.find("//") + 2;
  require(text.find('?') == std::string::npos && text.find('@') > text.find('/', host),
          "a link holds no query and no user");
}

}  // namespace

void test_input(std::string_view input) {
  if (input.empty()) return;
  const std::string_view rest = input.substr(1);
  if (input[0] == 'L') check_link(rest);
  if (input[0] == 'Z') check_stream(rest);
  if (input[0] == 'J') check_json(rest);
  if (input[0] == 'S') check_script(rest);
}

}  // namespace kp::fuzz
