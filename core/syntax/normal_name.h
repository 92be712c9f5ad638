#pragma once

#include <string>
#include <string_view>

namespace kp::syntax {

/// A name in the form NFKC, in which Python compares names: the micro sign becomes a Greek mu, and
/// a letter and its accent become one character. make_name_tables.py says what is left out.
std::string normal_name(std::string_view name);

}  // namespace kp::syntax
