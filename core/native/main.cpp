#include "cli/command_line.h"
#include "native/operating_system.h"

int main(int argc, char** argv) {
  kp::native::OperatingSystem system;
  return kp::cli::run_command_line("kernelpad", {argv + 1, argv + argc}, system);
}
