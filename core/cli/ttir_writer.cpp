#include "cli/ttir_writer.h"

#include <algorithm>
#include <cctype>

namespace kp::cli {

void TtirWriter::add_ttir(std::string_view kernel_name, std::string_view ttir) {
  // A script can give a function any name, and NVIDIA's assembler takes only ASCII file names.
  std::string stem(kernel_name);
  std::replace_if(
      stem.begin(), stem.end(), [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
  const int number = ++counts_[stem];
  latest_ = kp::format("{}/{}{}", directory_, stem, number == 1 ? "" : kp::format(".{}", number));
  write(latest_ + ".ttir", ttir);
}

void TtirWriter::add_ptx(std::string_view ptx, bool is_tritons) {
  write(latest_ + (is_tritons ? ".triton.ptx" : ".ptx"), ptx);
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
