#include "python/module.h"

#include "python/evaluator/importer.h"
#include "python/interpreter.h"
#include "python/native.h"
#include "python/objects/attributes.h"

namespace kp::py {
namespace {

void define_module(Namespace& type) {
  type.constructor("module", [](const Args& args) {
    return make<Module>(args.size() > 0 && args[0].as<Str>() ? str(args[0]) : "?",
                        /*is_library=*/false);
  });
  type.def("__init__(self, name, doc=None)", [](Module& self, Arg name, Arg doc) {
    self.attributes().set("__name__"_n, name);
    self.attributes().set("__doc__"_n, doc);
  });
  type.def("__dir__(self)", [](Module& self) { return make<List>(to_vector(&self.attributes())); });
}

}  // namespace

Type Module::py_type = Type::native<Module>("module", define_module, {.has_attributes = true});

Module::Module(std::string name, bool is_library)
    : Object(py_type), name_(std::move(name)), is_library_(is_library) {
  attributes().set("__name__"_n, name_);
}

Value Module::get_attr(Name name) {
  if (const Value* global = attributes().find(name)) return *global;
  if (Value member = Object::get_attr(name)) return member;
  if (is_library_) {
    const std::string submodule = kp::format("{}.{}", name_, name);
    Importer& importer = Interpreter::current().importer();
    if (importer.is_library(submodule)) return importer.import(submodule);
  }
  const Value* fallback = attributes().find("__getattr__"_n);
  return fallback ? py::call(Value(*fallback), {name.value()}) : Value();
}

Error Module::missing_attr(Name name) {
  const std::string missing = kp::format("module '{}' has no attribute '{}'", name_, name);
  return is_library_ ? unsupported_attribute(this, name, missing, name_)
                     : attribute_error(this, name, missing);
}

std::string Module::repr() { return kp::format("<module '{}'>", name_); }

}  // namespace kp::py
