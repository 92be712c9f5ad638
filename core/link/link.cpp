#include "link/link.h"

#include <charconv>

#include "link/base64url.h"
#include "link/state_json.h"
#include "link/zlib_stream.h"
#include "support/diagnostic.h"

namespace kp::link {
namespace {

constexpr const char* kError = "LinkError";
constexpr std::string_view kEnd = ".end";

Error cut_off() {
  return error(kError, "this link is cut off").help("copy it again: a whole link ends with `.end`");
}

Error corrupt() {
  return error(kError, "this link is corrupt").help("copy it again, or ask for a new one");
}

Error too_large(std::string_view subject) {
  return error(kError, "{} is too large: a link has at most {} characters and holds {} bytes",
               subject, kMostCharacters, kMostStateBytes)
      .help("send the script as a file");
}

std::string_view fragment_of(std::string_view link) {
  const size_t hash = link.find('#');
  return hash == std::string_view::npos ? "" : link.substr(hash + 1);
}

bool is_web_address(std::string_view text) {
  return text.starts_with("http://") || text.starts_with("https://");
}

bool starts_with_version(std::string_view fragment) {
  return fragment.size() > 1 && fragment[0] == 'v' && fragment[1] >= '0' && fragment[1] <= '9';
}

std::string page_address(std::string_view base) {
  std::string address(base.substr(0, base.find_first_of("?#")));
  if (is_web_address(address)) {
    const size_t host = address.find("//") + 2;
    if (address.find('/', host) == std::string::npos) address += '/';
    const size_t user_end = address.rfind('@', address.find('/', host));
    if (user_end != std::string::npos) address.erase(host, user_end + 1 - host);
    if (address[host] != '/') return address;
  }
  throw error(kError, "the base of a link must be an http:// or https:// address");
}

/// What lies between "v1." and ".end".
std::string_view data_of(std::string_view fragment) {
  if (!starts_with_version(fragment)) {
    if (fragment.ends_with(kEnd)) throw corrupt();
    throw error(kError, "this address holds no script, or is cut off")
        .help("a link goes on after the page's address with `#v1.`; put it in quotes");
  }
  // The number stays at its largest if it does not fit.
  unsigned version = ~0U;
  const char* const last = fragment.data() + fragment.size();
  const std::string_view rest(std::from_chars(fragment.data() + 1, last, version).ptr, last);
  if (version > kVersion) {
    throw error(kError, "this link is from a newer version of Kernelpad").help("update Kernelpad");
  }
  if (fragment.size() > kMostCharacters) throw too_large("this link");
  const size_t end = rest.rfind(kEnd);
  if (end == std::string_view::npos || end == 0) throw cut_off();
  if (version != kVersion || rest[0] != '.') throw corrupt();
  return rest.substr(1, end - 1);
}

}  // namespace

bool looks_like_link(std::string_view text) {
  return is_web_address(text) || starts_with_version(fragment_of(text));
}

std::string make(std::string_view base, const State& state) {
  const std::string address = page_address(base);
  const std::optional<std::string> json = to_json(state);
  if (!json) throw error(kError, "the script is not valid UTF-8").help("save the file as UTF-8");
  if (json->size() > kMostStateBytes) throw too_large("the script");
  const std::string fragment = kp::format("v{}.{}{}", kVersion, to_base64url(deflate(*json)), kEnd);
  if (fragment.size() > kMostCharacters) throw too_large("the script");
  return address + '#' + fragment;
}

State read(std::string_view link) {
  const std::optional<std::string> packed = from_base64url(data_of(fragment_of(link)));
  if (!packed) throw corrupt();
  const Inflated json = inflate(*packed, kMostStateBytes);
  if (json.status == Inflated::Status::TooLarge) throw too_large("this link");
  if (json.status == Inflated::Status::Corrupt) throw corrupt();
  std::optional<State> state = from_json(json.bytes);
  if (!state) throw corrupt();
  return std::move(*state);
}

}  // namespace kp::link
