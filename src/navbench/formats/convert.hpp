// Any map as the files that `navbench convert` and Python's `save` write: in its own format, or as
// a graph or a polygon mesh.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "navbench/domain/domain.hpp"
#include "navbench/support/input_file.hpp"

namespace navbench::detail {

struct Conversion {
  /// As it is written.
  Map map;
  /// The one that was asked for comes first.
  std::vector<InputFile> files{};
  /// What its weights or its coordinates mean. May be empty.
  std::string remark{};
  /// What whoever reads the files again should know.
  std::vector<std::string> cautions{};
};

/// Writes nothing. The extension of `out` picks the form. `given` names the rules that the user
/// set. Throws InputError, also for one of those that the form cannot hold.
Conversion convert_map(const Map& map, const std::filesystem::path& out, const Rules& typed_rules,
                       const std::vector<std::string>& given, const Limits& limits);

}  // namespace navbench::detail
