// The flag that every command which reads files has.
#pragma once

#include "command.hpp"
#include "navbench/core/load_options.hpp"

namespace navbench::cli {

inline Flag limits_flag() {
  return {"--limits", "LIST", "Allow larger input, as in \"file=4G,cells=1G\""};
}

inline Limits read_limits(const Arguments& arguments) {
  return Limits().with(arguments.text("--limits").value_or(""));
}

}  // namespace navbench::cli
