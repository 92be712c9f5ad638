#pragma once

#include <unordered_map>
#include <utility>

#include "ir/ir.h"
#include "ir/pointer_origins.h"

namespace kp::checks {

/// A load, store or atomic.
struct AccessSite {
  const ir::Op* op;
  /// Among the kernel's sites.
  uint32_t number;
  /// As it lies in memory.
  ScalarType element;
  size_t element_bytes;
  ir::PointerOrigins::Origins origins;
  /// It orders this program after, or before, another that uses the same element.
  bool acquires = false;
  bool releases = false;
  /// It is atomic or volatile, and what it reads decides whether a loop around it goes on.
  bool polls = false;

  bool is_load() const { return op->kind == ir::OpKind::Load; }
  bool is_store() const { return op->kind == ir::OpKind::Store; }
  bool is_atomic() const { return !is_load() && !is_store(); }
};

/// Some of a kernel's values.
class ValueSet {
 public:
  explicit ValueSet(const ir::Kernel& kernel) : holds_(kernel.values.size()) {}

  bool contains(ir::ValueId value) const { return holds_[index_of(value)] != 0; }
  /// False if it was there already.
  bool insert(ir::ValueId value) { return std::exchange(holds_[index_of(value)], 1) == 0; }

 private:
  std::vector<uint8_t> holds_;
};

/// What the checks can tell of a kernel before it runs. The kernel must outlive this.
class KernelFacts {
 public:
  explicit KernelFacts(const ir::Kernel& kernel);

  const ir::Kernel& kernel() const { return kernel_; }
  /// Those that a program runs one by one, in order; not those of a combine function.
  const std::vector<const ir::Op*>& ops() const { return ops_; }
  const std::vector<AccessSite>& sites() const { return sites_; }
  /// Null for an op that is not an access.
  const AccessSite* site_of(const ir::Op& op) const;
  bool has(ir::OpKind kind) const;
  /// Whether a launch can be undone and started again.
  bool may_restart() const { return may_restart_; }

  /// Null for an argument of the kernel or of a region.
  const ir::Op* definition(ir::ValueId value) const { return of(value).definition; }
  const std::vector<const ir::Op*>& users(ir::ValueId value) const { return of(value).users; }
  bool is_yielded(ir::ValueId value) const { return of(value).is_yielded; }
  /// Whether an address is computed from it.
  bool feeds_address(ir::ValueId value) const { return feeds_address_.contains(value); }
  /// These values, and all that are computed from them or loaded by way of them.
  ValueSet downstream(std::vector<ir::ValueId> values) const;

 private:
  struct ValueFacts {
    const ir::Op* definition = nullptr;
    std::vector<const ir::Op*> users;
    bool is_yielded = false;
    /// The values that it is computed from or stands for, and the other way round.
    std::vector<ir::ValueId> sources;
    std::vector<ir::ValueId> derived;
  };

  const ValueFacts& of(ir::ValueId value) const { return values_[index_of(value)]; }
  ValueFacts& of(ir::ValueId value) { return values_[index_of(value)]; }

  void read(const ir::Region& region);
  void link(ir::ValueId source, ir::ValueId derived);
  void link_regions(const ir::Op& op);
  /// Adds `start` and all that it is computed from, as far as `follows` lets it.
  template <typename Follows>
  void trace(ir::ValueId start, ValueSet& reached, Follows follows) const;
  void find_ordering(AccessSite& site, bool is_fenced) const;
  void find_polls(const ir::Op& loop);

  const ir::Kernel& kernel_;
  std::vector<const ir::Op*> ops_;
  std::vector<AccessSite> sites_;
  std::unordered_map<const ir::Op*, uint32_t> site_numbers_;
  std::vector<ValueFacts> values_;
  ValueSet feeds_address_;
  bool may_restart_ = true;
};

}  // namespace kp::checks
