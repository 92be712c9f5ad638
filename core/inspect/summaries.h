#pragma once

#include "inspect/subject.h"

/// Views of a subject that are small however large it is.
namespace kp::inspect {

struct Statistics {
  struct Finite {
    double min = 0;
    double max = 0;
    double mean = 0;
    double standard_deviation = 0;
  };

  int64_t count = 0;
  int64_t nans = 0;
  int64_t infinities = 0;
  int64_t zeros = 0;
  /// Nothing if no value is finite.
  std::optional<Finite> finite;
  /// Of a comparison.
  int64_t mismatches = 0;
  /// The element furthest outside the tolerance, if any is.
  std::optional<tensor::Dims> worst_index;
};

Statistics statistics_of(const Subject& subject);

inline constexpr int64_t kLongestHeatMapSide = 2048;

/// Row-major cells, each of which covers `row_step` by `column_step` elements.
struct HeatMap {
  int64_t width = 0;
  int64_t height = 0;
  int64_t row_step = 1;
  int64_t column_step = 1;
  /// The mean of the finite elements; in a comparison, the one furthest from 0. Otherwise NaN.
  std::vector<double> values;
  std::vector<uint8_t> flags;
  double min = 0;
  double max = 0;
};

HeatMap heat_map_of(const Subject& subject, const Slice& slice, int64_t most_columns,
                    int64_t most_rows);

inline constexpr int64_t kLongestWindowSide = 256;

/// Row-major.
struct ValueWindow {
  int64_t width = 0;
  int64_t height = 0;
  std::vector<std::string> texts;
  std::vector<uint8_t> flags;
};

ValueWindow values_of(const Subject& subject, const Slice& slice);

}  // namespace kp::inspect
