#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "ir/type.h"
#include "support/diagnostic.h"
#include "support/element_ops.h"

/// SSA with structured control flow. A kernel is one function: helpers are inlined, and early
/// returns become branches. ops.def gives each op's operands and results.
namespace kp::ir {

/// Indices into `Kernel::values` and `Kernel::locations`.
enum class ValueId : uint32_t {};
enum class LocationId : uint32_t { None = UINT32_MAX };

constexpr uint32_t index_of(ValueId value) { return static_cast<uint32_t>(value); }

enum class OpKind : uint8_t {
#define KP_OP(name, effect, attribute) name,
#include "ir/ops.def"
};

enum class Effect : uint8_t { Pure, Reads, Writes, Observable, Control };

struct NoAttr {
  bool operator==(const NoAttr&) const = default;
};
struct ConstantAttr {
  Bits bits;
  bool operator==(const ConstantAttr&) const = default;
};
struct AxisAttr {
  int axis;
  bool operator==(const AxisAttr&) const = default;
};
struct RangeAttr {
  int32_t start;
  bool operator==(const RangeAttr&) const = default;
};
struct UnaryAttr {
  UnaryOp op;
  bool precise = false;  ///< Asks a GPU for IEEE rounding, which the interpreter always gives.
  bool operator==(const UnaryAttr&) const = default;
};
struct BinaryAttr {
  BinaryOp op;
  bool precise = false;
  bool operator==(const BinaryAttr&) const = default;
};
struct CompareAttr {
  CompareOp op;
  bool operator==(const CompareAttr&) const = default;
};
struct ConvertAttr {
  Rounding rounding = Rounding::NearestEven;
  bool operator==(const ConvertAttr&) const = default;
};
struct ExternAttr {
  std::string symbol;  ///< Such as "__nv_tanhf".
  bool operator==(const ExternAttr&) const = default;
};
struct MapAttr {
  int pack = 1;
  /// Set when the region spells out inline PTX, which is then printed in its place.
  std::string assembly;
  std::string constraints;
  bool operator==(const MapAttr&) const = default;
};
struct TransposeAttr {
  std::vector<int> order;
  bool operator==(const TransposeAttr&) const = default;
};
struct ScanAttr {
  int axis;
  bool reverse = false;
  bool operator==(const ScanAttr&) const = default;
};
struct DotAttr {
  enum class Precision : uint8_t { Tf32, Tf32x3, Ieee };
  Precision precision = Precision::Tf32;
  /// The script's `max_num_imprecise_acc` for fp8 inputs; negative where it gave none.
  int32_t most_imprecise_sums = -1;
  bool operator==(const DotAttr&) const = default;
};
struct DescriptorAttr {
  bool pads_with_nan = false;
  /// It began as a kernel's argument.
  bool is_from_host = false;
  bool operator==(const DescriptorAttr&) const = default;
};
struct AccessAttr {
  std::string cache_modifier;   ///< As users write it, such as ".ca"; may be empty.
  std::string eviction_policy;  ///< Such as "evict_first"; may be empty.
  bool is_volatile = false;
  bool operator==(const AccessAttr&) const = default;
};
struct AtomicAttr {
  /// `Min` and `Max` are for integers, and follow their signedness.
  enum class Update : uint8_t { Exchange, Add, Min, Max, And, Or, Xor };
  enum class Order : uint8_t { Relaxed, Acquire, Release, AcquireRelease };
  enum class Scope : uint8_t { Gpu, Cta, System };
  Update update = Update::Exchange;
  Order order = Order::AcquireRelease;
  Scope scope = Scope::Gpu;
  bool operator==(const AtomicAttr&) const = default;
};
struct PrintAttr {
  std::string prefix;  ///< All between the index and the value, such as " label: ".
  bool hex = false;
  bool operator==(const PrintAttr&) const = default;
};
struct AssertAttr {
  std::string message;
  bool operator==(const AssertAttr&) const = default;
};
struct PromiseAttr {
  enum class Claim : uint8_t { Holds, Divisibility, Contiguity, Constancy };
  Claim claim = Claim::Holds;
  std::vector<int32_t> counts;  ///< Of a hint: one for each axis, or one for a scalar.
  bool operator==(const PromiseAttr&) const = default;
};
struct LoopAttr {
  int num_stages = 0;  ///< 0 where the user gave none.
  bool operator==(const LoopAttr&) const = default;
};

using Attribute =
    std::variant<NoAttr, ConstantAttr, AxisAttr, RangeAttr, UnaryAttr, BinaryAttr, CompareAttr,
                 ConvertAttr, ExternAttr, MapAttr, TransposeAttr, ScanAttr, DotAttr, DescriptorAttr,
                 AccessAttr, AtomicAttr, PrintAttr, AssertAttr, PromiseAttr, LoopAttr>;

struct Op;

/// A list of ops that may use any value defined before it, in it or around it.
struct Region {
  std::vector<ValueId> arguments;
  std::vector<Op> ops;
  std::vector<ValueId> yields;
};

struct Op {
  OpKind kind;
  std::vector<ValueId> operands;
  std::vector<ValueId> results;
  Attribute attribute;
  std::vector<Region> regions;
  LocationId location = LocationId::None;

  template <typename Attr>
  const Attr& get() const {
    return std::get<Attr>(attribute);
  }
};

struct ValueInfo {
  Type type;
  std::string name;  ///< The variable or parameter that first held it; may be empty.
  /// What the launch or a hint such as `tl.multiple_of` promises, for each axis; may be empty.
  std::vector<int32_t> divisibility, contiguity, constancy;
};

struct Location {
  CallSite site;
  LocationId caller = LocationId::None;  ///< The call that inlined this one.
};

struct Kernel {
  std::string name;
  /// Its arguments are the run-time parameters, all scalars; it yields nothing.
  Region body;
  std::vector<ValueInfo> values;
  std::vector<Location> locations;
  int num_warps = 4;
  int num_stages = 3;
  int num_ctas = 1;
  /// These two tune a GPU's code. 0 sets no limit on a thread's registers.
  int maxnreg = 0;
  bool enable_fp_fusion = true;

  const Type& type(ValueId value) const { return values[index_of(value)].type; }
  /// Innermost first, as a `Diagnostic` wants it.
  std::vector<CallSite> call_path(LocationId location) const;
};

std::string_view name_of(OpKind kind);
Effect effect_of(OpKind kind);

}  // namespace kp::ir
