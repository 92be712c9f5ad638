#pragma once

#include <string>
#include <string_view>

#include "ir/ir.h"

/// How TTIR spells types, literals and the ops that map one to one.
namespace kp::ir::ttir {

std::string spell(const Type& type);
std::string literal(const Type& type, Bits bits);
std::string quoted(std::string_view text);

std::string_view mnemonic(UnaryAttr attribute, ScalarType type);
std::string_view mnemonic(BinaryAttr attribute, ScalarType type);
/// With its predicate, such as "arith.cmpi slt,".
std::string mnemonic(CompareOp op, ScalarType type);
std::string_view conversion_mnemonic(ScalarType from, ScalarType to, Rounding rounding);
std::string_view bitcast_mnemonic(ElementType from, ElementType to);

std::string_view keyword(AtomicAttr::Update update, ScalarType type);
std::string_view keyword(AtomicAttr::Order order);
std::string_view keyword(AtomicAttr::Scope scope);
std::string_view keyword(DotAttr::Precision precision);

}  // namespace kp::ir::ttir
