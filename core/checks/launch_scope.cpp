#include "checks/launch_scope.h"

#include "support/addressed_allocations.h"
#include "vm/faults.h"

namespace kp::checks {
namespace {

void merge(Traffic& whole, const Traffic& part) {
  whole.loads |= part.loads;
  whole.stores |= part.stores;
  whole.atomics |= part.atomics;
  whole.acquires |= part.acquires;
  whole.has_gaps |= part.has_gaps;
}

}  // namespace

std::string describe(const Element& element) {
  return kp::format("element {} of {}", element.offset,
                    element.argument.empty() ? "a tensor" : "`" + element.argument + "`");
}

std::vector<Address> reach_of(const AccessSite& site, std::span<const Bits> arguments) {
  if (site.origins.has_others) return addressed_allocations();
  std::vector<Address> reach;
  for (const size_t parameter : site.origins.parameters) {
    const Address address = arguments[parameter];
    if (Allocation::find(address) != nullptr) reach.push_back(allocation_start(address));
  }
  return reach;
}

LaunchScope::LaunchScope(const KernelFacts& facts, const vm::Launch& launch, Checker& checker)
    : facts_(facts), launch_(launch), checker_(checker), site_traffic_(facts.sites().size()) {
  std::vector<std::pair<Traffic*, const Traffic*>> parts;
  for (const AccessSite& site : facts.sites()) {
    for (const Address allocation : reach_of(site, arguments())) {
      const auto [entry, is_new] = traffic_.try_emplace(allocation);
      merge(entry->second, {site.is_load(), site.is_store(), site.is_atomic(), site.acquires,
                            is_new && unwritten().has_gaps(allocation)});
      parts.emplace_back(&site_traffic_[site.number], &entry->second);
    }
  }
  for (const auto& [whole, part] : parts) merge(*whole, *part);
}

bool LaunchScope::may_race(const AccessSite& site) const {
  const Traffic& others = traffic_at(site);
  if (program_count() == 1) return false;
  if (site.is_atomic()) return others.loads || others.stores;
  // A volatile load is how a program says that it expects the element to change.
  return site.is_store() || (!site.acquires && others.writes());
}

Element LaunchScope::element_at(const AccessSite& site, Address address) const {
  const auto size = static_cast<int64_t>(site.element_bytes);
  const int64_t byte = allocation_offset(address);
  for (const size_t parameter : site.origins.parameters) {
    if (allocation_id(arguments()[parameter]) != allocation_id(address)) continue;
    return {kernel().values[index_of(kernel().body.arguments[parameter])].name,
            static_cast<int64_t>(address - arguments()[parameter]) / size, byte};
  }
  return {"", byte / size, byte};
}

std::string LaunchScope::describe_program(int64_t position) const {
  return vm::describe(vm::ProgramId::at(grid(), position));
}

Place LaunchScope::place_of(const Occasion& occasion) const {
  return {kernel().call_path(occasion.op->location),
          vm::ProgramId::at(grid(), occasion.position).along, occasion.progress, occasion.element};
}

void LaunchScope::report(Topic topic, Verdict verdict, const Occasion& occasion,
                         FunctionRef<Wording()> word) {
  if (reported_.insert({occasion.op, topic, verdict}).second) {
    checker_.log.add(topic, verdict, place_of(occasion), word);
  }
}

}  // namespace kp::checks
