#pragma once

#include "driver/gpu.h"

namespace kp::agent {

/// A point in the GPU's queue of work, timed by the GPU's own clock.
class Event {
 public:
  explicit Event(const Gpu& gpu) : gpu_(gpu) {
    gpu_.check(gpu_.driver().cuEventCreate(&event_, CU_EVENT_DEFAULT), "make a CUDA event");
  }
  ~Event() { gpu_.driver().cuEventDestroy(event_); }
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;

  void record() { gpu_.check(gpu_.driver().cuEventRecord(event_, nullptr), "record a CUDA event"); }

  /// The GPU must have passed both events.
  double milliseconds_since(const Event& start) const {
    float milliseconds = 0;
    gpu_.check(gpu_.driver().cuEventElapsedTime(&milliseconds, start.event_, event_),
               "read a CUDA event");
    return milliseconds;
  }

 private:
  const Gpu& gpu_;
  CUevent event_ = nullptr;
};

}  // namespace kp::agent
