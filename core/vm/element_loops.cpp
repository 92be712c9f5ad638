#include "vm/element_loops.h"

#include "vm/tile.h"

namespace kp::vm {
namespace {

template <typename Offset, uint64_t kScale>
void add_pointers(const simd::MapBlock& block) {
  const size_t pointer_step = block.in[0].repeats ? 0 : 1;
  const size_t offset_step = block.in[1].repeats ? 0 : 1;
  const auto row_of = [](const simd::MapInput& input, ptrdiff_t row) {
    return static_cast<const void*>(static_cast<const std::byte*>(input.data) +
                                    row * input.row_bytes);
  };
  for (ptrdiff_t row = 0; row < static_cast<ptrdiff_t>(block.rows); ++row) {
    const auto* pointers = static_cast<const uint64_t*>(row_of(block.in[0], row));
    const auto* offsets = static_cast<const Offset*>(row_of(block.in[1], row));
    auto* out =
        reinterpret_cast<uint64_t*>(static_cast<std::byte*>(block.out) + row * block.out_row_bytes);
    const size_t columns = block.columns;
    if (pointer_step == 0 && offset_step == 1) {
      const uint64_t base = *pointers;
      for (size_t i = 0; i < columns; ++i)
        out[i] = base + static_cast<uint64_t>(offsets[i]) * kScale;
      continue;
    }
    for (size_t i = 0; i < columns; ++i) {
      out[i] =
          pointers[i * pointer_step] + static_cast<uint64_t>(offsets[i * offset_step]) * kScale;
    }
  }
}

template <uint64_t kScale>
simd::MapLoop add_pointer_loop(ScalarType offset) {
  switch (offset) {
    case ScalarType::I8: return add_pointers<int8_t, kScale>;
    case ScalarType::I16: return add_pointers<int16_t, kScale>;
    case ScalarType::I32: return add_pointers<int32_t, kScale>;
    case ScalarType::Bool:
    case ScalarType::U8: return add_pointers<uint8_t, kScale>;
    case ScalarType::U16: return add_pointers<uint16_t, kScale>;
    case ScalarType::U32: return add_pointers<uint32_t, kScale>;
    default: return add_pointers<uint64_t, kScale>;
  }
}

simd::MapLoop add_pointer_loop(size_t scale, ScalarType offset) {
  switch (scale) {
    case 1: return add_pointer_loop<1>(offset);
    case 2: return add_pointer_loop<2>(offset);
    case 4: return add_pointer_loop<4>(offset);
    default: return add_pointer_loop<8>(offset);
  }
}

}  // namespace

simd::MapLoop element_loop(const ir::Kernel& kernel, const ir::Op& op) {
  const auto operand = [&](size_t i) { return kernel.type(op.operands[i]).element; };
  const ScalarType result = kernel.type(op.results[0]).element.storage();
  switch (op.kind) {
    case ir::OpKind::Unary: return simd::unary_loop(op.get<ir::UnaryAttr>().op, result);
    case ir::OpKind::Binary: return simd::binary_loop(op.get<ir::BinaryAttr>().op, result);
    case ir::OpKind::Compare:
      return simd::compare_loop(op.get<ir::CompareAttr>().op, operand(0).storage());
    case ir::OpKind::Fma: return simd::fma_loop(result);
    case ir::OpKind::Select: return simd::select_loop(byte_size(result));
    case ir::OpKind::Convert:
      return simd::convert_loop(operand(0).storage(), result, op.get<ir::ConvertAttr>().rounding);
    case ir::OpKind::Bitcast: return simd::convert_loop(result, result);
    case ir::OpKind::AddPointer:
      return add_pointer_loop(pointee_size(operand(0)), operand(1).storage());
    default: {
      const simd::LibdeviceFunction& function = extern_function(op);
      return function.loop != nullptr ? function.loop() : nullptr;
    }
  }
}

const simd::LibdeviceFunction& extern_function(const ir::Op& op) {
  const std::string& symbol = op.get<ir::ExternAttr>().symbol;
  const simd::LibdeviceFunction* function = simd::find_libdevice_symbol(symbol);
  if (function == nullptr) throw unsupported(kp::format("the external function `{}`", symbol));
  return *function;
}

void call_for_each(const simd::LibdeviceFunction& function, std::byte* out,
                   const std::byte* const* arguments, size_t count) {
  const size_t result_size = byte_size(function.result);
  for (size_t i = 0; i < count; ++i) {
    Bits values[4] = {};
    for (int argument = 0; argument < function.arity; ++argument) {
      const size_t size = byte_size(function.parameters[argument]);
      values[argument] = load_element(arguments[argument] + i * size, size);
    }
    store_element(out + i * result_size, function.evaluate(values), result_size);
  }
}

}  // namespace kp::vm
