#pragma once

#include <unordered_map>

#include "ir/ir.h"

namespace kp::checks {

/// A load, store or atomic.
struct AccessSite {
  const ir::Op* op;
  /// Among the kernel's sites.
  uint32_t number;
  size_t element_bytes;
  /// The parameters that its pointers may come from, unless they may come from anywhere.
  std::vector<size_t> parameters;
  bool may_point_anywhere = false;
  /// It orders this program after, or before, another that uses the same element.
  bool acquires = false;
  bool releases = false;

  bool is_load() const { return op->kind == ir::OpKind::Load; }
  bool is_store() const { return op->kind == ir::OpKind::Store; }
  bool is_atomic() const { return !is_load() && !is_store(); }
};

/// What the checks can tell of a kernel before it runs. The kernel must outlive this.
class KernelFacts {
 public:
  explicit KernelFacts(const ir::Kernel& kernel);

  const ir::Kernel& kernel() const { return kernel_; }
  const std::vector<AccessSite>& sites() const { return sites_; }
  /// Null for an op that is not an access.
  const AccessSite* site_of(const ir::Op& op) const;

  /// Null for an argument of the kernel or of a region.
  const ir::Op* definition(ir::ValueId value) const { return definitions_[index_of(value)]; }
  /// Whether an address is computed from it.
  bool feeds_address(ir::ValueId value) const { return feeds_address_[index_of(value)]; }

 private:
  void read(const ir::Region& region);
  void link_regions(const ir::Op& op);
  /// Marks `start` and all that it is computed from, as far as `follows` lets it.
  template <typename Follows>
  void trace(ir::ValueId start, std::vector<bool>& reached, Follows follows) const;
  void complete(AccessSite& site, bool is_fenced);

  const ir::Kernel& kernel_;
  std::vector<AccessSite> sites_;
  std::unordered_map<const ir::Op*, uint32_t> site_numbers_;
  std::vector<const ir::Op*> definitions_;
  /// For each value, those that it is computed from or stands for.
  std::vector<std::vector<ir::ValueId>> sources_;
  std::vector<bool> is_used_;
  std::vector<bool> feeds_address_;
};

}  // namespace kp::checks
