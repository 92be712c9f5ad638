#pragma once

#include <optional>
#include <string>

#include "cli/request.h"
#include "cli/system.h"

/// Every file that the command reads comes through here.
namespace kp::cli {

/// Reading stops here. It is more than a script may hold, for UTF-16 and a notebook's outputs.
inline constexpr size_t kMostFileBytes = 64'000'000;

/// Reads the file, the standard input or the link that FILE names, or throws. Options that were
/// given win over a link's.
void load_script(Request& request, System& system);

/// The script as the page is to show it. Throws an error whose message starts with the place.
std::string text_for_link(const session::Script& script);

/// A file that the script imports or reads, or nothing; a `.py` file comes decoded. Throws if it is
/// too large.
std::optional<std::string> read_file(const std::string& path, const Request& request,
                                     System& system);

}  // namespace kp::cli
