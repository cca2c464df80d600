#include "navbench/core/level_options.hpp"

#include <fmt/format.h>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {

bool parse_unknown_is_free(std::string_view meaning) {
  if (meaning == "free" || meaning == "blocked") return meaning == "free";
  throw InputError("unknown space is free or blocked, not " + quote(meaning));
}

void check_ranges(const LevelOptions& options) {
  const auto check = [](std::optional<double> value, const char* flag, double least, double most) {
    if (!value || (*value >= least && *value <= most)) return;
    throw InputError(
        fmt::format("{} takes a number from {} to {}, not {}", flag, least, most, *value));
  };
  check(options.cell_size, "--cell-size", 1e-30, 1e30);
  check(options.max_slope, "--max-slope", 0, 90);
  check(options.max_step, "--max-step", 0, 1e30);
  check(options.headroom, "--headroom", 0, 1e30);
  check(options.threshold, "--threshold", 0, 1);
  if (options.heights && !((*options.heights)[0] <= (*options.heights)[1])) {
    throw InputError("--heights takes the lower height first");
  }
}

}  // namespace navbench::detail
