#include "frontend/rules/memory.h"

#include "frontend/rules/arithmetic.h"
#include "frontend/rules/casts.h"
#include "frontend/rules/shapes.h"

namespace kp::frontend {
namespace {

using enum ScalarType;
using Update = ir::AtomicAttr::Update;

std::optional<ir::ValueId> id_of(const std::optional<Tile>& tile) {
  return tile ? std::optional(tile->id) : std::nullopt;
}

void require_writable(std::string_view user, const Tile& pointer) {
  require_pointer(user, pointer);
  if (!pointer.is_read_only) return;
  throw error("TypeError", "{} cannot write through {}, which points to constant memory", user,
              quoted(pointer.source, "its pointer"))
      .help("remove the `tl.const` annotation from the parameter")
      .at(pointer.source);
}

Error too_few_pointers(std::string_view user, const Tile& pointer, std::string_view role,
                       const Tile& operand) {
  return error("ValueError", "{} got {} for the {} {}", user,
               pointer.rank() == 0 ? "a single pointer"
                                   : "pointers of shape " + to_string(pointer.shape()),
               role, describe(operand))
      .help(kp::format("each element needs its own address: add offsets of shape {} to {}, or "
                       "reduce the {} to the pointers' shape",
                       to_string(operand.shape()), quoted(pointer.source, "the pointer"), role))
      .at(operand.source);
}

/// Broadcasts an operand to the pointers, which must not need broadcasting themselves.
Tile fit_to_pointers(Emitter& emitter, std::string_view user, const Tile& pointer,
                     std::string_view role, const Tile& operand) {
  Tile stretched_pointer = pointer;
  Tile fitted = operand;
  broadcast_together(emitter, {&stretched_pointer, &fitted});
  if (fitted.shape() != pointer.shape()) throw too_few_pointers(user, pointer, role, operand);
  return fitted;
}

/// The operands of an atomic are scalars or have the pointers' rank.
Tile fit_to_atomic(Emitter& emitter, std::string_view user, const Tile& pointer,
                   std::string_view role, const Tile& operand) {
  if (operand.rank() < pointer.rank()) return broadcast_to(emitter, operand, pointer.shape());
  return fit_to_pointers(emitter, user, pointer, role, operand);
}

Tile to_stored_type(Emitter& emitter, std::string_view user, const Tile& pointer,
                    const Tile& value) {
  if (pointer.type.element.indirection == 1 && bit_width(pointer.scalar()) < 64) {
    require_number(user, value);
  }
  return cast(emitter, value, stored_type(pointer));
}

bool supports(Update update, ir::ElementType element) {
  const ScalarType type = element.scalar;
  if (element.is_pointer()) return false;
  if (type == F16 || type == BF16) return update == Update::Add;
  return bit_width(type) >= 32;
}

/// Treats floats in memory as integers of type `bits`.
Tile update_bits(Emitter& emitter, ir::AtomicAttr atomic, ir::ElementType bits, const Tile& pointer,
                 const Tile& value, const std::optional<Tile>& mask) {
  const Tile address = cast(emitter, pointer, bits.pointer());
  const Tile old = atomic_update(emitter, atomic, address, bitcast(emitter, value, bits), mask);
  return bitcast(emitter, old, value.type.element);
}

/// Floats with a clear sign bit order like signed integers; the others like unsigned integers,
/// backwards.
Tile atomic_float_extremum(Emitter& emitter, ir::AtomicAttr atomic, const Tile& pointer,
                           const Tile& value, const std::optional<Tile>& mask) {
  const int width = bit_width(value.scalar());
  const ir::ElementType signed_bits{integer_type(width, true)};
  const ir::ElementType unsigned_bits{integer_type(width, false)};
  const auto update_lanes = [&](ir::ElementType bits, Tile lanes) {
    if (mask) lanes = bitwise(emitter, BinaryOp::And, *mask, lanes);
    return update_bits(emitter, atomic, bits, pointer, value, lanes);
  };
  const Tile is_negative =
      compare(emitter, CompareOp::Lt, bitcast(emitter, value, signed_bits), Literal::of_int(0));
  const Tile old_for_positive = update_lanes(signed_bits, invert(emitter, is_negative));
  atomic.update = atomic.update == Update::Min ? Update::Max : Update::Min;
  return where(emitter, is_negative, update_lanes(unsigned_bits, is_negative), old_for_positive);
}

}  // namespace

std::string_view atomic_name(Update update) {
  constexpr std::string_view kNames[] = {"atomic_xchg", "atomic_add", "atomic_min", "atomic_max",
                                         "atomic_and",  "atomic_or",  "atomic_xor"};
  return kNames[static_cast<int>(update)];
}

void require_pointer(std::string_view user, const Tile& tile) {
  if (tile.is_pointer()) return;
  throw error("TypeError", "{} needs a pointer, but got {}", user, describe(tile))
      .help(tile.holds(I64) || tile.holds(U64)
                ? "add the offsets to a tensor argument, or make an address a pointer with "
                  "`.to(tl.pointer_type(...))`"
                : "add the offsets to a tensor argument, as in `x_ptr + offsets`")
      .at(tile.source);
}

ir::ElementType stored_type(const Tile& pointer) { return lowered(pointer.type).element.pointee(); }

Tile load(Emitter& emitter, Tile pointer, std::optional<Tile> mask, std::optional<Tile> other,
          ir::AccessAttr access) {
  require_pointer("tl.load", pointer);
  if (other && !mask) {
    throw error("ValueError", "tl.load got `other` without a `mask`")
        .help("`other` fills the lanes that the mask turns off: add `mask=...`, or remove `other`")
        .at(other->source);
  }
  if (mask) {
    require_boolean("a mask", *mask);
    if (pointer.rank() == 0) fit_to_pointers(emitter, "tl.load", pointer, "mask", *mask);
    broadcast_together(emitter, {&pointer, &*mask});
  }
  if (other) {
    other = to_stored_type(emitter, "`other`", pointer, *other);
    other = fit_to_pointers(emitter, "tl.load", pointer, "`other` value", *other);
  }
  const Tile loaded =
      emitter.tile(emitter.builder.load(pointer.id, id_of(mask), id_of(other), std::move(access)));
  return cast(emitter, loaded, pointer.type.element.pointee());
}

void store(Emitter& emitter, Tile pointer, Tile value, std::optional<Tile> mask,
           ir::AccessAttr access) {
  require_writable("tl.store", pointer);
  value = to_stored_type(emitter, "the value of tl.store", pointer, value);
  value = fit_to_pointers(emitter, "tl.store", pointer, "value", value);
  if (mask) {
    require_boolean("a mask", *mask);
    mask = fit_to_pointers(emitter, "tl.store", pointer, "mask", *mask);
  }
  emitter.builder.store(pointer.id, value.id, id_of(mask), std::move(access));
}

Tile atomic_update(Emitter& emitter, ir::AtomicAttr atomic, const Tile& pointer, const Tile& value,
                   std::optional<Tile> mask) {
  const std::string name = kp::format("tl.{}", atomic_name(atomic.update));
  require_writable(name, pointer);
  if (!supports(atomic.update, stored_type(pointer))) {
    throw error("TypeError", "{} does not work on {}", name, describe(pointer))
        .help(
            "atomics need elements of 32 or 64 bits; float16 and "
            "bfloat16 have only `tl.atomic_add`")
        .at(pointer.source);
  }
  const Tile operand =
      fit_to_atomic(emitter, name, pointer, "value", to_stored_type(emitter, name, pointer, value));
  if (mask) {
    require_boolean("a mask", *mask);
    mask = fit_to_atomic(emitter, name, pointer, "mask", *mask);
  }
  if (operand.is_float() && (atomic.update == Update::Min || atomic.update == Update::Max)) {
    return atomic_float_extremum(emitter, atomic, pointer, operand, mask);
  }
  if (operand.is_float() && atomic.update >= Update::And) {
    const ir::ElementType bits{integer_type(bit_width(operand.scalar()), false)};
    return update_bits(emitter, atomic, bits, pointer, operand, mask);
  }
  return emitter.tile(emitter.builder.atomic_update(atomic, pointer.id, operand.id, id_of(mask)));
}

Tile atomic_compare_swap(Emitter& emitter, ir::AtomicAttr atomic, const Tile& pointer,
                         const Tile& expected, const Tile& value) {
  constexpr std::string_view kName = "tl.atomic_cas";
  require_writable(kName, pointer);
  if (pointer.type.element.indirection > 1 || bit_width(pointer.scalar()) < 16) {
    throw error("TypeError", "{} does not work on {}", kName, describe(pointer))
        .help("it needs numbers of 16, 32 or 64 bits")
        .at(pointer.source);
  }
  const auto prepare = [&](const Tile& operand) {
    const Tile converted = to_stored_type(emitter, kName, pointer, operand);
    const Tile fitted = fit_to_atomic(emitter, kName, pointer, "value", converted);
    if (operand.shape() != fitted.shape() || operand.is_float() != fitted.is_float() ||
        bit_width(operand.scalar()) != bit_width(fitted.scalar())) {
      emitter.warn(error("UserWarning", "real Triton rejects this: {} needs {}, but got {}", kName,
                         to_string(fitted.type), describe(operand))
                       .help("it converts and broadcasts nothing: make the values with `tl.full`"));
    }
    return fitted.id;
  };
  const ir::ValueId old = prepare(expected);
  return emitter.tile(emitter.builder.atomic_compare_swap(atomic, pointer.id, old, prepare(value)));
}

}  // namespace kp::frontend
