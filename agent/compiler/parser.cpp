#include "compiler/parser.h"

#include <llvm/Support/SourceMgr.h>
#include <mlir/AsmParser/AsmParser.h>
#include <mlir/Parser/Parser.h>

#include "lowering/places.h"

namespace kp::agent {

using namespace mlir;

namespace {

constexpr int kMaxDepth = 512;

StringRef after_string(StringRef text) {
  while (!text.empty() && !text.consume_front("\"")) text = text.substr(text[0] == '\\' ? 2 : 1);
  return text;
}

/// MLIR's parser recurses without a limit: on brackets, and in affine expressions also on signs.
/// Gives what is wrong, and leaves `text` at that place.
StringRef find_danger(StringRef& text) {
  int depth = 0;
  while (!text.empty()) {
    if (text.starts_with("affine_map") || text.starts_with("affine_set")) {
      const StringRef rest = text.drop_front(StringRef("affine_map").size()).ltrim();
      if (rest.starts_with("<") || rest.starts_with("/")) return "TTIR has no affine expressions";
    }
    if (text.consume_front("->")) continue;
    if (text.consume_front("\"")) {
      text = after_string(text);
    } else if (text.starts_with("//")) {
      text = text.drop_until([](char c) { return c == '\n' || c == '\r'; });
    } else {
      if (StringRef("([{<").contains(text[0])) ++depth;
      if (StringRef(")]}>").contains(text[0]) && depth > 0) --depth;
      if (depth > kMaxDepth) return "brackets are nested too deeply";
      text = text.drop_front();
    }
  }
  return {};
}

Location place_in(StringRef text, size_t offset, MLIRContext& context) {
  const StringRef before = text.take_front(offset);
  return FileLineColLoc::get(&context, lowering::kTtirFileName, before.count('\n') + 1,
                             offset - before.rfind('\n'));
}

}  // namespace

OwningOpRef<ModuleOp> parse_ttir(std::string_view text, MLIRContext& context) {
  StringRef rest = text;
  if (const StringRef danger = find_danger(rest); !danger.empty()) {
    emitError(place_in(text, text.size() - rest.size(), context), danger);
    return {};
  }
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text, lowering::kTtirFileName),
                             {});
  // `parseSourceFile` would take bytecode too.
  Block block;
  if (failed(parseAsmSourceFile(sources, &block, &context))) return {};
  return detail::constructContainerOpForParserIfNecessary<ModuleOp>(&block, &context,
                                                                    place_in(text, 0, context));
}

}  // namespace kp::agent
