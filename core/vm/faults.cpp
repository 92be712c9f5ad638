#include "vm/faults.h"

#include <algorithm>
#include <optional>

#include "ir/pointer_origins.h"
#include "ir/queries.h"
#include "vm/element_loops.h"
#include "vm/memory.h"
#include "vm/run_state.h"
#include "vm/strided.h"

namespace kp::vm {
namespace {

std::string counted(int64_t count, std::string_view noun) {
  return kp::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// "lane 3 of program (0, 0, 0)", or just the program for a scalar.
std::string describe_lane(int64_t lane, const ir::Shape& shape, const ProgramId& program) {
  if (shape.rank() == 0) return describe(program);
  return kp::format("lane {} of {}", describe_index(lane, shape), describe(program));
}

struct Argument {
  std::string name;
  Address address;
};

/// The argument that points into the allocation that `address` names. Where several do, the one
/// that the op's pointer was computed from.
std::optional<Argument> find_argument(const RunState& run, const ir::Op& op, Address address) {
  const ir::Kernel& kernel = run.kernel();
  const std::vector<size_t> origins = ir::PointerOrigins(kernel).of(op.operands[0]).parameters;

  std::optional<Argument> found;
  for (size_t i = 0; i < kernel.body.arguments.size(); ++i) {
    const ir::ValueId parameter = kernel.body.arguments[i];
    const Address passed = run.launch().arguments[i];
    if (kernel.type(parameter).element.is_pointer() &&
        allocation_id(passed) == allocation_id(address) &&
        (!found || std::ranges::count(origins, i) != 0)) {
      found = {kernel.values[index_of(parameter)].name, passed};
    }
  }
  return found;
}

/// Words one bad access, by its first bad lane.
class AccessFault {
 public:
  AccessFault(const RunState& run, const BadAccess& access)
      : access_(access),
        type_(run.kernel().type(access.op.operands[0])),
        size_(static_cast<int64_t>(pointee_size(type_.element))) {
    for (size_t lane = access.addresses.size(); lane-- > 0;) {
      if (access.mask != nullptr && access.mask[lane] == std::byte{0}) continue;
      ++live_lanes_;
      if (locate_element(access.addresses[lane], size_) != nullptr) continue;
      ++bad_lanes_;
      lane_ = lane;
    }
    address_ = access.addresses[lane_];
    argument_ = find_argument(run, access.op, address_);
  }

  Diagnostic diagnostic() const {
    const std::string who =
        describe_lane(static_cast<int64_t>(lane_), type_.shape, access_.program);
    const Allocation* allocation = Allocation::find(address_);
    if (allocation == nullptr) return outside_every_tensor(who);
    if (address_ % size_ != 0) return misaligned(who);

    // Indices count from the argument's pointer, which for a view is not the start of its storage.
    const int64_t origin = argument_ ? allocation_offset(argument_->address) : 0;
    const int64_t index = (allocation_offset(address_) - origin) / size_;
    const int64_t first = -origin / size_;
    const int64_t end = (static_cast<int64_t>(allocation->size()) - origin) / size_;
    const std::string name = argument_ ? kp::format("`{}`", argument_->name) : "a tensor";
    Diagnostic fault{.kind = "OutOfBoundsError"};
    fault.message =
        kp::format("{} out of bounds: {} {} element {} of {}, {}", noun(), who, verb(), index, name,
                   index < first ? counted(first - index, "element") + " before its start"
                                 : counted(index - end + 1, "element") + " past its end");
    fault.notes.push_back(first == end ? name + " is empty"
                                       : kp::format("the memory of {} holds elements {} to {}",
                                                    name, first, end - 1));
    if (live_lanes_ > 1) fault.notes.push_back(extent_note());
    fault.help = advice(index);
    return fault;
  }

 private:
  std::string_view noun() const { return access_noun(access_.op.kind); }
  std::string_view verb() const { return access_.op.kind == ir::OpKind::Load ? "reads" : "writes"; }

  std::string_view advice(int64_t index) const {
    if (index < INT32_MIN / 2) {
      return "an int32 offset has probably overflowed: widen it first, with `.to(tl.int64)`";
    }
    if (access_.mask != nullptr) {
      return "the mask lets this lane through: check its limits (`<` rather than `<=`, and every "
             "axis), and the strides";
    }
    if (type_.is_scalar())
      return "check the offset against the tensor's size, and the size of the grid";
    return "switch off the lanes outside the tensor with a mask, such as `mask=offsets < n` "
           "(`boundary_check=` for a block pointer), or check the strides and the grid";
  }

  std::string extent_note() const {
    return kp::format("{} of this program's {} {}lanes {} outside", bad_lanes_, live_lanes_,
                      access_.mask != nullptr ? "unmasked " : "",
                      bad_lanes_ == 1 ? "falls" : "fall");
  }

  Diagnostic outside_every_tensor(const std::string& who) const {
    return {.kind = "OutOfBoundsError",
            .message = kp::format("{} out of bounds: {} {} address 0x{:x}, which is in no tensor",
                                  noun(), who, verb(), address_),
            .help =
                "check the offsets, and keep each tensor alive for as long as its `data_ptr()` "
                "is in use"};
  }

  Diagnostic misaligned(const std::string& who) const {
    return {.kind = "RuntimeError",
            .message = kp::format("misaligned {}: {} {} a {}-byte element at byte {} of {}", noun(),
                                  who, verb(), size_, allocation_offset(address_),
                                  argument_ ? "`" + argument_->name + "`" : "a tensor"),
            .help = kp::format("a GPU needs this address to be a multiple of {}: check the offsets "
                               "added before the pointer was cast",
                               size_)};
  }

  const BadAccess& access_;
  const ir::Type& type_;
  int64_t size_;
  int64_t live_lanes_ = 0;
  int64_t bad_lanes_ = 0;
  size_t lane_ = 0;
  Address address_;
  std::optional<Argument> argument_;
};

}  // namespace

std::string describe(const ProgramId& program) {
  return kp::format("program ({})", join(program.along));
}

std::string describe_index(int64_t lane, const ir::Shape& shape) {
  const Index index = index_at(lane, shape);
  const std::string text = join(std::span(index).first(shape.rank()));
  return shape.rank() == 1 ? text : "[" + text + "]";
}

void report_bad_access(RunState& run, const BadAccess& access) {
  const bool is_load = access.op.kind == ir::OpKind::Load;
  if (is_load && run.launch().stray_loads == StrayLoads::Warn) {
    if (!run.wants_warning(access.op, access.program)) return;
    Diagnostic warning = AccessFault(run, access).diagnostic();
    warning.kind = "RuntimeWarning";
    warning.severity = Diagnostic::Severity::Warning;
    warning.notes.emplace_back("such lanes read 0 here; a GPU reads whatever is there, or faults");
    return run.warn(access.op, access.program, std::move(warning));
  }
  Diagnostic fault = AccessFault(run, access).diagnostic();
  if (is_load && fault.kind == "OutOfBoundsError") fault.kind = kStrayLoadError;
  throw Error(std::move(fault));
}

Error assertion_fault(const ir::Kernel& kernel, const ir::Op& op, const ProgramId& program,
                      int64_t lane) {
  const std::string& message = op.get<ir::AssertAttr>().message;
  return error("AssertionError", "device assert failed in {}{}{}",
               describe_lane(lane, kernel.type(op.operands[0]).shape, program),
               message.empty() ? "" : ": ", message);
}

Error assertion_fault(const RunState& run, const ir::Op& op, const ProgramId& program,
                      const std::byte* lanes) {
  const ir::Shape& shape = run.kernel().type(op.operands[0]).shape;
  const std::byte* end = lanes + shape.element_count();
  Error fault =
      assertion_fault(run.kernel(), op, program, std::find(lanes, end, std::byte{0}) - lanes);
  if (shape.rank() == 0) return fault;
  return std::move(fault).note(kp::format("the condition is false in {} of this program's {}",
                                          std::count(lanes, end, std::byte{0}),
                                          counted(shape.element_count(), "lane")));
}

Error gather_fault(const ProgramId& program, int64_t index, int32_t length) {
  return error("OutOfBoundsError", "gather out of bounds: {} picks index {} on an axis of size {}",
               describe(program), index, length)
      .help(kp::format("keep the indices between 0 and {}", length - 1));
}

Error step_fault(const ProgramId& program, int64_t step) {
  return error("RuntimeError", "this loop would never end: its step is {} in {}", step,
               describe(program))
      .help(
          "a step that is known only at run time must be positive; to count down, make it a "
          "negative `tl.constexpr`");
}

}  // namespace kp::vm
