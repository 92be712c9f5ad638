// fmt's implementation is compiled here, once, for the native and the wasm build alike.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

#include "support/format.h"

namespace kp {

std::string format_packed(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace kp
