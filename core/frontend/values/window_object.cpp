#include "frontend/values/window_object.h"

#include "frontend/rules/memory.h"
#include "frontend/values/arguments.h"
#include "frontend/values/builtin.h"
#include "frontend/values/dtype.h"
#include "python/module.h"

namespace kp::frontend {
namespace {

using Update = ir::AtomicAttr::Update;

void for_each_scalar(Window& window, FunctionRef<void(Tile&)> action) {
  action(window.base);
  for (Tiles* part : {&window.sizes, &window.strides, &window.offsets}) {
    for (Tile& scalar : *part) action(scalar);
  }
}

void define_block_pointer(py::Namespace& type) {
  for (const char* name : {"dtype", "type"}) {
    type.property(name, [](WindowObject& self) {
      return DType::pointer_to(DType::of(self.window().block_type()));
    });
  }
  for (const char* name : {"advance", "store"}) {
    type.set(name, py::import_from("triton.language.core", py::Name(name)));
  }
}

void define_descriptor_accesses(py::Namespace& type) {
  define_builtin(type, "load(self, offsets)", [](WindowObject& self, Coordinates offsets) {
    return wrap(descriptor_load(emitter(), self.window(), offsets));
  });
  define_builtin(type, "store(self, offsets, value)",
                 [](WindowObject& self, Coordinates offsets, Tile value) {
                   descriptor_store(emitter(), self.window(), offsets, value);
                 });
  define_builtin(type, "gather(self, x_offsets, y_offset)",
                 [](WindowObject& self, Tile rows, Operand column) {
                   return wrap(descriptor_gather(emitter(), self.window(), rows, column));
                 });
  define_builtin(type, "scatter(self, value, x_offsets, y_offset)",
                 [](WindowObject& self, Tile value, Tile rows, Operand column) {
                   descriptor_scatter(emitter(), self.window(), rows, column, value);
                 });
  for (const Update update :
       {Update::Add, Update::Min, Update::Max, Update::And, Update::Or, Update::Xor}) {
    define_builtin(type, kp::format("{}(self, offsets, value)", atomic_name(update)),
                   [update](WindowObject& self, Coordinates offsets, Tile value) {
                     descriptor_update(emitter(), self.window(), update, offsets, value);
                   });
  }
}

void define_descriptor(py::Namespace& type) {
  type.property("dtype",
                [](WindowObject& self) { return DType::of({self.window().block_type().element}); });
  type.property("block_type",
                [](WindowObject& self) { return DType::of(self.window().block_type()); });
  type.property("block_shape", [](WindowObject& self) { return shape_value(self.window().block); });
  type.property("shape", [](WindowObject& self) { return wrap_tuple(self.window().sizes); });
  type.property("strides", [](WindowObject& self) { return wrap_tuple(self.window().strides); });
  define_descriptor_accesses(type);
}

}  // namespace

py::Type WindowObject::py_type = py::Type::native<WindowObject>(
    "triton.language.core.block_pointer", define_block_pointer, {.base = &TileObject::py_type});
py::Type WindowObject::descriptor_type =
    py::Type::native<WindowObject>("triton.language.core.tensor_descriptor", define_descriptor);

WindowObject::WindowObject(Window window)
    : Object(window.is_descriptor() ? descriptor_type : py_type), window_(std::move(window)) {
  for_each_scalar(window_, [&](Tile& scalar) {
    scalar.source = {};
    members_.push_back(wrap(scalar));
  });
}

Window WindowObject::with_members(std::span<const py::Value> members) const {
  Window window = window_;
  auto member = members.begin();
  for_each_scalar(window, [&](Tile& scalar) { scalar = (member++)->as<TileObject>()->tile(); });
  return window;
}

py::Value WindowObject::binary(py::BinaryOperator op, const py::Value& /*other*/,
                               bool /*reflected*/) {
  throw not_an_operand(kp::format("`{}`", spelling(op)), this);
}

std::string WindowObject::repr() {
  return kp::format("{}<{}{}>", type().name(), to_string(window_.block_type()),
                    window_.padding == Padding::Nan ? ", padded with NaN" : "");
}

py::Value wrap(Window window) { return py::make<WindowObject>(std::move(window)); }

}  // namespace kp::frontend
