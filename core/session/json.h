#pragma once

#include <nlohmann/json.hpp>

#include "support/diagnostic.h"
#include "tensor/tensor.h"

/// What this layer's writers of JSON share.
namespace kp::session {

using Json = nlohmann::json;

/// On one line. Bytes that are not UTF-8 are replaced.
std::string dump(const Json& json);

/// As diagnostic_json.h describes it.
Json json_of(const Diagnostic& diagnostic);
Json json_of(const CallSite& site);

Json dims_json(const tensor::Dims& dims);
/// The `TensorLayout` of the JavaScript API.
Json layout_json(const tensor::Tensor& tensor);

template <typename Item>
const Item& item_at(const std::vector<Item>& items, const Json& index, const char* what) {
  if (!index.is_number_unsigned() || index.get<uint64_t>() >= items.size()) {
    throw error("IndexError", "there is no {} {}", what, dump(index));
  }
  return items[index.get<size_t>()];
}

/// For the arrays that go beside an answer.
template <typename Item>
void append(std::string& bytes, const std::vector<Item>& items) {
  bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item));
}

/// The same column as JavaScript counts it.
uint32_t utf16_column(std::string_view line, uint32_t column);
uint32_t count_utf16_units(std::string_view utf8);

}  // namespace kp::session
