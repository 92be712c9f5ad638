#include "remote/kernel_log.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "ir/queries.h"
#include "protocol/codec.h"
#include "support/interrupt.h"
#include "vm/faults.h"
#include "vm/print.h"

namespace kp::remote {
namespace {

bool is_same_kind(const ir::Op* op, const protocol::LogSite& site) {
  return (op->kind == ir::OpKind::Print) == (site.kind == protocol::LogSite::Kind::Print);
}

Error corrupt_log() {
  return error("RuntimeError", "the kernel's prints and assertions came back corrupt")
      .help("a store outside a tensor can do that: the interpreter checks every access");
}

}  // namespace

struct KernelLog::Record {
  const ir::Op* op;
  vm::ProgramId program;
  std::string_view payload;
};

KernelLog::KernelLog(const ir::Kernel& kernel, const std::vector<protocol::LogSite>& sites)
    : kernel_(kernel) {
  for_each_op(kernel.body, [&](const ir::Op& op) {
    if (op.kind == ir::OpKind::Print || op.kind == ir::OpKind::Assert) sites_.push_back(&op);
  });
  if (!std::ranges::equal(sites_, sites, is_same_kind)) {
    throw error(protocol::kProtocolError, "the agent lists other prints and assertions than {} has",
                kernel.name);
  }
}

void KernelLog::show(const protocol::Launched& launched, const Grid& grid, Console& console) const {
  std::vector<Record> records = read_records(launched.log, grid);
  std::ranges::stable_sort(records, {},
                           [](const Record& record) { return record.program.position; });
  for (const Record& record : records) {
    throw_if_interrupted();
    if (record.op->kind == ir::OpKind::Print) {
      console.write(Console::Stream::Out, printed_lines(record));
      continue;
    }
    const auto lane = static_cast<int64_t>(simd::load_element(record.payload.data(), sizeof(Bits)));
    Error fault = vm::assertion_fault(kernel_, *record.op, record.program, lane);
    fault.diagnostic().path = kernel_.call_path(record.op->location);
    throw fault;
  }
  if (launched.log_overflowed) {
    throw error("RuntimeError", "{} printed more than the {} MiB that one launch on a GPU may",
                kernel_.name, protocol::kMostLogBytes >> 20)
        .note("each element takes 8 bytes; the lines above are only some of those printed")
        .help("print from fewer programs, as under `if tl.program_id(0) == 0:`");
  }
}

std::vector<KernelLog::Record> KernelLog::read_records(std::string_view log,
                                                       const Grid& grid) const {
  std::vector<Record> records;
  for (protocol::LogHeader header; log.size() >= sizeof header;) {
    std::memcpy(&header, log.data(), sizeof header);
    log.remove_prefix(sizeof header);
    if (header.site_number == 0) break;
    if (header.site_number > sites_.size()) throw corrupt_log();

    Record& record = records.emplace_back(Record{sites_[header.site_number - 1]});
    for (size_t axis = grid.size(); axis-- > 0;) {
      if (std::cmp_greater_equal(header.program_id[axis], grid[axis])) throw corrupt_log();
      record.program.along[axis] = static_cast<int32_t>(header.program_id[axis]);
      record.program.position = record.program.position * grid[axis] + header.program_id[axis];
    }
    const size_t size = payload_bytes(*record.op);
    if (size > log.size()) throw corrupt_log();
    record.payload = log.substr(0, size);
    log.remove_prefix(size);
  }
  return records;
}

size_t KernelLog::payload_bytes(const ir::Op& op) const {
  if (op.kind == ir::OpKind::Assert) return sizeof(Bits);
  size_t elements = 0;
  for (const ir::ValueId value : op.operands) elements += kernel_.type(value).shape.element_count();
  return elements * sizeof(Bits);
}

std::string KernelLog::printed_lines(const Record& record) const {
  std::vector<std::byte> packed(record.payload.size());
  std::vector<const std::byte*> operands;
  const char* from = record.payload.data();
  std::byte* to = packed.data();
  for (const ir::ValueId value : record.op->operands) {
    const ir::Type& type = kernel_.type(value);
    const ScalarType element = type.element.storage();
    operands.push_back(to);
    for (int64_t i = type.shape.element_count(); i > 0; --i) {
      vm::store_element(to, wrap_bits(simd::load_element(from, sizeof(Bits)), element),
                        byte_size(element));
      from += sizeof(Bits);
      to += byte_size(element);
    }
  }
  return vm::printed_lines(kernel_, *record.op, record.program, operands);
}

}  // namespace kp::remote
