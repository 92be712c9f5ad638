#include "checks/launch_scope.h"

#include "support/addressed_allocations.h"
#include "vm/faults.h"

namespace kp::checks {

std::vector<Address> LaunchScope::reach_of(const AccessSite& site) const {
  if (site.may_point_anywhere) return addressed_allocations();
  std::vector<Address> reach;
  for (const size_t parameter : site.parameters) {
    const Address address = arguments_[parameter];
    if (Allocation::find(address) != nullptr) reach.push_back(address - allocation_offset(address));
  }
  return reach;
}

std::string LaunchScope::describe_element(const AccessSite& site, Address address) const {
  const auto size = static_cast<int64_t>(site.element_bytes);
  for (const size_t parameter : site.parameters) {
    if (allocation_id(arguments_[parameter]) != allocation_id(address)) continue;
    return kp::format("element {} of `{}`",
                      static_cast<int64_t>(address - arguments_[parameter]) / size,
                      kernel().values[index_of(kernel().body.arguments[parameter])].name);
  }
  return kp::format("element {} of a tensor", allocation_offset(address) / size);
}

std::string LaunchScope::describe_program(int64_t position) const {
  return vm::describe(vm::ProgramId::at(grid_, position));
}

Place LaunchScope::place_of(const ir::Op& op, int64_t position) const {
  return {kernel().call_path(op.location), vm::ProgramId::at(grid_, position).along};
}

void LaunchScope::report(Topic topic, Verdict verdict, const ir::Op& op, int64_t position,
                         FunctionRef<Wording()> word) {
  if (reported_.insert({&op, topic, verdict}).second) {
    log_.add(topic, verdict, place_of(op, position), word);
  }
}

}  // namespace kp::checks
