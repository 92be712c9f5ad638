#pragma once

#include "tensor/generator.h"
#include "tensor/tensor.h"

/// Distributions that draw the same words, and give the same numbers, as PyTorch's on the CPU.
namespace kp::tensor {

/// In [low, high).
void fill_uniform(const Tensor& out, double low, double high, Generator& generator);
/// fp32 results are within 2e-6 of PyTorch's, whose own vary so much with the instruction set.
void fill_normal(const Tensor& out, double mean, double deviation, Generator& generator);
/// In [low, low + range), where a range of 0 stands for 2^64. A range from 2^28 on takes two words
/// for each number, unless `takes_one_word`, as in `random_()` without bounds.
void fill_integers(const Tensor& out, int64_t low, uint64_t range, Generator& generator,
                   bool takes_one_word = false);
Tensor random_permutation(int64_t count, Device device, Generator& generator);

}  // namespace kp::tensor
