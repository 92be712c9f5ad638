// An input is a line `PACK RESULTS OPERANDS`, a line of constraints, and the assembly. Each letter
// of RESULTS and OPERANDS is a type: `a` is the first `ScalarType`, and the one after the last is a
// pointer.

#include "ir/passes.h"
#include "ir/ptx/reader.h"
#include "ir/ttir.h"
#include "ir/verifier.h"
#include "property.h"

namespace kp::fuzz {
namespace {

using namespace ir;

constexpr size_t kMostTypes = 8;

std::vector<ElementType> types_in(std::string_view letters) {
  std::vector<ElementType> types;
  for (const char letter : letters.substr(0, kMostTypes)) {
    const int index = static_cast<uint8_t>(letter - 'a') % (kScalarTypeCount + 1);
    types.push_back(index == kScalarTypeCount ? ElementType{}.pointer()
                                              : ElementType{static_cast<ScalarType>(index)});
  }
  return types;
}

void require_valid(const Kernel& kernel, std::string_view property) {
  try {
    verify(kernel);
  } catch (const Error& problem) {
    fail(property, render(problem.diagnostic()));
  }
}

}  // namespace

void test_input(std::string_view input) {
  const std::string_view digit = take_until(' ', input);
  const std::vector<ElementType> result_types = types_in(take_until(' ', input));
  const std::vector<ElementType> operand_types = types_in(take_until('\n', input));
  const int pack = digit == "8" ? 8 : digit == "4" ? 4 : digit == "2" ? 2 : 1;
  const std::string_view constraints = take_until('\n', input);
  const MapAttr assembly{pack, std::string(input), std::string(constraints)};

  Builder builder("fuzzed");
  Values arguments;
  for (const ElementType type : operand_types) {
    arguments.insert(arguments.end(), pack, builder.add_parameter(type, ""));
  }
  Values results;
  const auto read = [&] {
    results = ptx::read_inline_assembly(builder, assembly, arguments, result_types);
  };
  if (!is_accepted({"ValueError", "NotImplementedError"}, read)) return;

  require(results.size() == result_types.size() * pack, "each result has `pack` elements");
  for (size_t i = 0; i < results.size(); ++i) {
    const ElementType type = result_types[i / pack];
    require(builder.type(results[i]) == Type{type}, "a result has the type that was asked for");
  }
  // A use, so that the passes keep them.
  builder.print({}, results);
  Kernel kernel = std::move(builder).finish();
  require_valid(kernel, "accepted assembly gives valid IR");
  optimize(kernel);
  require_valid(kernel, "the passes keep it valid");
  require(is_utf8(to_ttir(kernel)), "it can be printed as TTIR");
}

}  // namespace kp::fuzz
