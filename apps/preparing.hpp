// The flags for preparing, in commands that take no other options of a run.
#pragma once

#include "navbench/experiment/run_options.hpp"
#include "options.hpp"

namespace navbench::cli {

inline Flag threads_flag(const std::string& help) {
  return {.name = "--threads",
          .value = "N",
          .help = help + " (default: 1)",
          .group = group_of<detail::RunOptions>};
}

inline Flag index_dir_flag() {
  return flag_of(*detail::find_option(detail::run_option_table(), "index_dir"));
}

}  // namespace navbench::cli
