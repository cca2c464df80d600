// The flag that every command which reads files has.
#pragma once

#include "command.hpp"
#include "navbench/core/load_options.hpp"

namespace navbench::cli {

inline Flag limits_flag() {
  return {.name = "--limits",
          .value = "LIST",
          .help = "Allow larger input, as in \"file=4G,cells=1G\"",
          .group = "Limits"};
}

inline Limits read_limits(const Arguments& arguments) {
  return Limits().with(arguments.text("--limits").value_or(""));
}

}  // namespace navbench::cli
