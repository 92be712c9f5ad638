#include "session/json.h"

#include "tensor/dtype.h"

namespace kp::session {

uint32_t utf16_column(std::string_view line, uint32_t column) {
  uint32_t code_points = 0;
  uint32_t surrogate_pairs = 0;
  for (const unsigned char byte : line) {
    if ((byte & 0xC0) != 0x80 && ++code_points == column) break;
    if (byte >= 0xF0) ++surrogate_pairs;
  }
  return column + surrogate_pairs;
}

uint32_t count_utf16_units(std::string_view utf8) {
  const auto is_pair = [](unsigned char byte) { return byte >= 0xF0; };
  return static_cast<uint32_t>(count_code_points(utf8) + std::ranges::count_if(utf8, is_pair));
}

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json dims_json(const tensor::Dims& dims) { return std::vector<int64_t>(dims.begin(), dims.end()); }

Json layout_json(const tensor::Tensor& tensor) {
  return {{"dtype", tensor::dtype_name(tensor.type)},
          {"shape", dims_json(tensor.shape)},
          {"strides", dims_json(tensor.strides)}};
}

}  // namespace kp::session
