#include "modules/torch/tensor_object.h"

#include "modules/torch/arguments.h"
#include "modules/torch/bindings.h"
#include "modules/torch/operation.h"
#include "modules/torch/tracked.h"
#include "python/interpreter.h"
#include "python/module.h"
#include "tensor/matmul.h"
#include "tensor/reduce.h"

namespace kp::modules {

using namespace py;
using tensor::pointwise_op;

namespace {

std::string_view op_name(BinaryOperator op) {
  switch (op) {
    case BinaryOperator::Add: return "add";
    case BinaryOperator::Sub: return "sub";
    case BinaryOperator::Mul: return "mul";
    case BinaryOperator::TrueDiv: return "div";
    case BinaryOperator::FloorDiv: return "floor_divide";
    case BinaryOperator::Mod: return "remainder";
    case BinaryOperator::Pow: return "pow";
    case BinaryOperator::LShift: return "bitwise_left_shift";
    case BinaryOperator::RShift: return "bitwise_right_shift";
    case BinaryOperator::And: return "bitwise_and";
    case BinaryOperator::Or: return "bitwise_or";
    case BinaryOperator::Xor: return "bitwise_xor";
    default: return {};
  }
}

std::string_view op_name(CompareOperator op) {
  switch (op) {
    case CompareOperator::Eq: return "eq";
    case CompareOperator::Ne: return "ne";
    case CompareOperator::Lt: return "lt";
    case CompareOperator::Le: return "le";
    case CompareOperator::Gt: return "gt";
    default: return "ge";
  }
}

Value apply(std::string_view name, std::initializer_list<Value> inputs) {
  return pointwise(pointwise_op(name), {inputs.begin(), inputs.size()});
}

Value only_element(const tensor::Tensor& tensor) {
  if (tensor.numel() != 1) {
    throw Error("ValueError", "only one element tensors can be converted to Python scalars");
  }
  return scalar_value(tensor::item(tensor));
}

Value matmul(const Value& left, const Value& right) {
  tensor::Tensor product =
      tensor::matmul(left.as<TensorObject>()->tensor, right.as<TensorObject>()->tensor);
  if (product.device() == tensor::Device::Cuda && !is_float(product.type)) {
    struct Warning {
      bool is_given = false;
    };
    Interpreter& interpreter = Interpreter::current();
    if (!std::exchange(interpreter.state<Warning>().is_given, true)) {
      interpreter.warn("UserWarning",
                       "PyTorch cannot multiply integer matrices on a GPU; here the sums wrap "
                       "around in the inputs' type, as on a CPU",
                       "convert them with `.double()`, or use `torch._int_mm` for int8");
    }
  }
  return tracked("matmul", std::move(product), {left, right});
}

/// Walks the first dimension.
class RowIterator final : public Object {
 public:
  static Type py_type;

  explicit RowIterator(Ref<TensorObject> rows) : Object(py_type), rows_(std::move(rows)) {}

  Value next() override { return row_ < rows_->len() ? rows_->get_item(row_++) : Value(); }
  void visit_references(Visitor& visit) override { visit(rows_); }

 private:
  Ref<TensorObject> rows_;
  int64_t row_ = 0;
};

Type RowIterator::py_type = Type::native<RowIterator>("torch.tensor_iterator");

}  // namespace

Type TensorObject::py_type =
    Type::native<TensorObject>("torch.Tensor", define_tensor, {.has_attributes = true});

Type ForeignTensor::py_type = Type::native<ForeignTensor>(
    "torch._C.ForeignTensor",
    [](Namespace& type) {
      type.constructor("ForeignTensor(*arguments)",
                       [](const Args&) { return make<ForeignTensor>(); });
    },
    {.base = &TensorObject::py_type});

Value TensorObject::binary(BinaryOperator op, const Value& other, bool reflected) {
  const Value self = this;
  const Value& left = reflected ? other : self;
  const Value& right = reflected ? self : other;
  if ((op == BinaryOperator::MatMul || op == BinaryOperator::Pow) && !operation_hook().is_none()) {
    const Name name = op == BinaryOperator::Pow ? "pow"_n : "matmul"_n;
    return py::call(import_from("torch", name), {left, right});
  }
  if (op == BinaryOperator::MatMul) {
    return other.as<TensorObject>() != nullptr ? matmul(left, right) : Value();
  }
  if (op == BinaryOperator::TrueDiv && reflected && as_scalar(other)) {
    // PyTorch takes the reciprocal first, which shows in the last bit.
    return apply("mul", {apply("div", {1, self}), other});
  }
  return apply(op_name(op), {left, right});
}

Value TensorObject::inplace(BinaryOperator op, const Value& other) {
  if (op == BinaryOperator::MatMul) return {};
  const Value inputs[] = {this, other};
  return pointwise_in_place(pointwise_op(op_name(op)), inputs);
}

Value TensorObject::unary(UnaryOperator op) {
  if (op == UnaryOperator::Plus) return this;
  return apply(op == UnaryOperator::Minus ? "neg" : "bitwise_not", {this});
}

Value TensorObject::compare(CompareOperator op, const Value& other) {
  return apply(op_name(op), {this, other});
}

Value TensorObject::get_item(const Value& key) {
  const std::vector<tensor::Index> indices = to_indices(key);
  return tracked("index", tensor::get_item(tensor, indices), {this, key});
}

void TensorObject::set_item(const Value& key, const Value& value) {
  if (!value) throw Error("TypeError", "Tensor does not support deleting items");
  assign_item(*this, key, value, false);
}

bool TensorObject::contains(const Value& item) {
  const Value matches = apply("eq", {this, item});
  if (!matches) {
    throw error("RuntimeError", "Tensor.__contains__ only supports Tensor or scalar, not {}",
                type_name(item));
  }
  return tensor::count_nonzero(matches.as<TensorObject>()->tensor) > 0;
}

int64_t TensorObject::len() {
  if (tensor.rank() == 0) throw Error("TypeError", "len() of a 0-d tensor");
  return tensor.shape[0];
}

Value TensorObject::iter() {
  if (tensor.rank() == 0) throw Error("TypeError", "iteration over a 0-d tensor");
  return make<RowIterator>(this);
}

bool TensorObject::truthy() {
  if (tensor.numel() != 1) {
    throw error("RuntimeError", "Boolean value of Tensor with {} is ambiguous",
                tensor.numel() == 0 ? "no values" : "more than one value")
        .help("reduce it with `.all()` or `.any()`, or compare tensors with `torch.equal`");
  }
  return py::truthy(only_element(tensor));
}

std::string TensorObject::repr() {
  return py::str(py::call(import_from("torch._printing", "describe"_n), {this}));
}

std::string TensorObject::format(std::string_view spec) {
  return tensor.rank() == 0 ? format_value(only_element(tensor), spec) : Object::format(spec);
}

Value TensorObject::to_index() {
  if (is_float(tensor.type) || tensor.numel() != 1) {
    throw Error("TypeError",
                "only integer tensors of a single element can be converted to an index");
  }
  return to_int();
}

Value TensorObject::to_int() { return py::to_int(only_element(tensor)); }

double TensorObject::to_float() { return as_double(only_element(tensor)); }

void TensorObject::visit_references(Visitor& visit) {
  visit(base);
  visit(grad);
}

}  // namespace kp::modules
