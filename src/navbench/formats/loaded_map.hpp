// A map as it was just read, with what only its reader knows.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "navbench/domain/domain.hpp"

namespace navbench::detail {

struct LoadedMap {
  // NOLINTNEXTLINE(google-explicit-constructor): most readers have nothing to add
  LoadedMap(Map read) : map(std::move(read)) {}

  Map map;
  /// The cells that follow `LevelOptions::unknown_is_free`. Unset if the format has none.
  std::optional<std::uint64_t> unknown_cells{};
  /// What would free more of this file's cells. It is asked only if few are free. May be empty.
  std::function<std::vector<std::string>()> remedies{};
};

}  // namespace navbench::detail
