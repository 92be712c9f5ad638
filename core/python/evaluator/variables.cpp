#include "python/evaluator/variables.h"

#include "python/customary_imports.h"
#include "python/evaluator/importer.h"
#include "python/interpreter.h"
#include "python/operations.h"
#include "support/spelling.h"

namespace kp::py {
namespace {

/// The import that would bind a name in the customary way, or nothing.
std::string import_for(std::string_view name) {
  if (const auto usual = customary_import(name); !usual.empty()) return std::string(usual);
  return Interpreter::current().importer().is_library(name) ? kp::format("import {}", name) : "";
}

std::string help_for_unknown(Frame& frame, Name name) {
  if (const std::string import = import_for(name.text()); !import.empty()) {
    return kp::format("add `{}`", import);
  }
  const Ref<Dict> locals = frame.locals();
  const Value* self = locals->find("self"_n);
  if (self != nullptr && self->is_object() && self->object()->attributes_if_any() &&
      self->object()->attributes().find(name)) {
    return kp::format("did you mean `self.{}`?", name);
  }
  std::vector<std::string_view> known;
  for (Dict* scope : {locals.get(), &frame.globals(), &Interpreter::current().builtins()}) {
    for (const Dict::Entry& entry : scope->entries()) {
      if (const Str* key = entry.key.as<Str>()) known.emplace_back(key->text());
    }
  }
  return suggest_spelling(name.text(), known);
}

}  // namespace

const Value& load_builtin(Frame& frame, Name name, int32_t& hint) {
  if (const Value* value = Interpreter::current().builtins().find(name, hint)) return *value;
  throw error("NameError", "name '{}' is not defined", name).help(help_for_unknown(frame, name));
}

Value load_name(Frame& frame, Name name, int32_t cell_slot) {
  const Frame* owner = &frame;
  while (owner->code.borrows_names) owner = owner->caller;
  if (const Value* value = owner->names->find(name)) return *value;
  if (cell_slot != kNowhere) {
    if (const Value& value = frame.slots()[cell_slot].as<Cell>()->value) return value;
  }
  if (const Value* value = frame.globals().find(name)) return *value;
  int32_t hint = kNowhere;
  return load_builtin(frame, name, hint);
}

void store_name(Frame& frame, Name name, const Value& value) {
  // A metaclass may have prepared a dictionary that watches its assignments.
  if (value) return set_item(frame.names, name.value(), value);
  if (!frame.names->remove(name.value()))
    throw error("NameError", "name '{}' is not defined", name);
}

void throw_unbound(const Frame& frame, int32_t slot) {
  const Name name = frame.code.variables[slot].name;
  if (frame.function->find_cell(name) != nullptr) {
    throw error("NameError",
                "cannot access free variable '{}' where it is not associated with a value in "
                "enclosing scope",
                name);
  }
  throw error("UnboundLocalError",
              "cannot access local variable '{}' where it is not associated with a value", name)
      .help(frame.globals().find(name)
                ? kp::format("to use the module's variable, declare `global {}`", name)
                : "");
}

}  // namespace kp::py
