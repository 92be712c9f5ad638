#pragma once

#include "emulator/ptx/lexer.h"
#include "emulator/ptx/syntax.h"

namespace kp::emulator {

Term parse_term(Lexer& lexer);
/// Terms between commas, up to and including `closer`.
std::vector<Term> parse_terms(Lexer& lexer, std::string_view closer);
/// A constant expression.
Bits parse_integer(Lexer& lexer);

}  // namespace kp::emulator
