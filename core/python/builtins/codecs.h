#pragma once

#include <string>
#include <string_view>

/// UTF-8, ASCII and Latin-1, with the error handlers strict, ignore, replace and backslashreplace.
namespace kp::py {

std::string encode(std::string_view text, std::string_view encoding, std::string_view errors);
std::string decode(std::string_view bytes, std::string_view encoding, std::string_view errors);

}  // namespace kp::py
