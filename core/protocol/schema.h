#pragma once

#include "protocol/messages.h"

/// The names on the wire, listed once for both directions. `describe` shows a record's parts to
/// a visitor: `field(name, value)` for the header, and `payload(bytes)` for what follows it.
/// An `extension` is a field that is left out while it is zero. Every new field must be one.
namespace kp::protocol {

/// In the order of the variants.
inline constexpr std::string_view kRequestTypes[] = {"hello", "compile", "load",       "allocate",
                                                     "free",  "write",   "read",       "launch",
                                                     "time",  "stop",    "find_triton"};
inline constexpr std::string_view kReplyTypes[] = {
    "welcome", "compiled", "loaded", "data", "launched", "timed", "failure", "triton_found"};
static_assert(std::size(kRequestTypes) == std::variant_size_v<Request>);
static_assert(std::size(kReplyTypes) == std::variant_size_v<Reply>);

void describe(Hello&, auto&) {}
void describe(Stop&, auto&) {}
void describe(FindTriton&, auto&) {}

void describe(Compile& self, auto& visit) {
  visit.field("architecture", self.architecture);
  visit.extension("by_triton", self.by_triton);
  visit.extension("timed", self.timed);
  visit.payload(self.ttir);
}

void describe(Load& self, auto& visit) {
  visit.field("hash", self.hash);
  visit.extension("by_triton", self.by_triton);
  visit.payload(self.ttir);
}

void describe(Allocate& self, auto& visit) {
  visit.field("address", self.address);
  visit.field("size", self.size);
}

void describe(Free& self, auto& visit) { visit.field("address", self.address); }

void describe(Write& self, auto& visit) {
  visit.field("address", self.address);
  visit.field("offset", self.offset);
  visit.payload(self.bytes);
}

void describe(Read& self, auto& visit) {
  visit.field("address", self.address);
  visit.field("offset", self.offset);
  visit.field("size", self.size);
}

void describe(Launch& self, auto& visit) {
  visit.field("hash", self.hash);
  visit.field("grid", self.grid);
  visit.field("arguments", self.arguments);
}

void describe(Time& self, auto& visit) {
  visit.field("launches", self.launches);
  visit.field("warmup_ms", self.warmup_ms);
  visit.field("repeat_ms", self.repeat_ms);
  visit.field("most_repeats", self.most_repeats);
  visit.field("flush_l2", self.flush_l2);
}

void describe(DeviceProfile& self, auto& visit) {
  visit.field("name", self.name);
  visit.field("major", self.major);
  visit.field("minor", self.minor);
  visit.field("multiprocessor_count", self.multiprocessor_count);
  visit.field("warp_size", self.warp_size);
  visit.field("max_threads_per_block", self.max_threads_per_block);
  visit.field("max_threads_per_multiprocessor", self.max_threads_per_multiprocessor);
  visit.field("registers_per_multiprocessor", self.registers_per_multiprocessor);
  visit.field("max_shared_memory_per_block", self.max_shared_memory_per_block);
  visit.field("shared_memory_per_multiprocessor", self.shared_memory_per_multiprocessor);
  visit.field("l2_cache_size", self.l2_cache_size);
  visit.field("total_memory", self.total_memory);
  visit.field("clock_khz", self.clock_khz);
  visit.field("memory_clock_khz", self.memory_clock_khz);
  visit.field("memory_bus_bits", self.memory_bus_bits);
  visit.field("max_grid", self.max_grid);
}

void describe(Welcome& self, auto& visit) {
  visit.field("device", self.device);
  visit.field("emulated", self.emulated);
  visit.field("missing", self.missing);
}

void describe(TritonFound& self, auto& visit) {
  visit.field("release", self.release);
  visit.field("warning", self.warning);
}

void describe(Compiled& self, auto& visit) {
  visit.extension("milliseconds", self.milliseconds);
  visit.payload(self.ptx);
}

void describe(Parameter& self, auto& visit) {
  visit.field("bytes", self.bytes);
  visit.field("is_pointer", self.is_pointer);
  visit.field("may_read", self.may_read);
  visit.field("may_write", self.may_write);
}

void describe(SourcePlace& self, auto& visit) {
  visit.field("file", self.file);
  visit.field("line", self.line);
  visit.field("column", self.column);
}

void describe(LogSite& self, auto& visit) {
  visit.field("kind", self.kind);
  visit.field("text", self.text);
  visit.field("hex", self.hex);
  visit.field("shape", self.shape);
  visit.field("types", self.types);
  visit.field("path", self.path);
}

void describe(Loaded& self, auto& visit) {
  visit.field("registers", self.registers);
  visit.field("spill_bytes", self.spill_bytes);
  visit.field("shared_bytes", self.shared_bytes);
  visit.field("parameters", self.parameters);
  visit.field("log_sites", self.log_sites);
  visit.field("translates_addresses", self.translates_addresses);
  visit.payload(self.ptx);
}

void describe(Data& self, auto& visit) { visit.payload(self.bytes); }

void describe(Launched& self, auto& visit) {
  visit.field("log_overflowed", self.log_overflowed);
  visit.extension("ran_without_tma", self.ran_without_tma);
  visit.payload(self.log);
}

void describe(Timed& self, auto& visit) { visit.field("milliseconds", self.milliseconds); }

void describe(Shortage& self, auto& visit) {
  visit.field("resource", self.resource);
  visit.field("required", self.required);
  visit.field("limit", self.limit);
}

void describe(Failure& self, auto& visit) {
  visit.field("kind", self.kind);
  visit.field("message", self.message);
  visit.field("help", self.help);
  visit.field("notes", self.notes);
  visit.field("runner_lost", self.runner_lost);
  visit.field("shortage", self.shortage);
}

}  // namespace kp::protocol
