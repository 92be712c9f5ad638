#include "cli/ttir_writer.h"

#include <algorithm>
#include <cctype>

namespace kp::cli {

void TtirWriter::add_ttir(std::string_view kernel_name, std::string_view ttir) {
  // A script can give a function any name, and NVIDIA's assembler takes only ASCII file names.
  std::string stem(kernel_name);
  std::replace_if(
      stem.begin(), stem.end(), [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
  latest_ = path_of(stem, ++counts_[stem]);
  write(latest_ + ".ttir", ttir);
}

void TtirWriter::add_ptx(std::string_view ptx, bool is_tritons) {
  write(latest_ + (is_tritons ? ".triton.ptx" : ".ptx"), ptx);
}

void TtirWriter::mention_leftovers() {
  for (const auto& [stem, count] : counts_) {
    for (int number = count + 1;; ++number) {
      const std::string path = path_of(stem, number) + ".ttir";
      if (!system_.read_file(path, 1)) break;
      screen_.write(Console::Stream::Err, kp::format("{} is left from an earlier run\n", path));
    }
  }
}

std::string TtirWriter::path_of(const std::string& stem, int number) const {
  return kp::format("{}/{}{}", directory_, stem, number == 1 ? "" : kp::format(".{}", number));
}

void TtirWriter::write(const std::string& path, std::string_view text) {
  if (system_.write_file(path, text)) {
    screen_.write(Console::Stream::Err, kp::format("wrote {}\n", path));
    return;
  }
  has_failed_ = true;
  throw error("OSError", "cannot write {}", path).help("give --out a folder that can be written");
}

}  // namespace kp::cli
