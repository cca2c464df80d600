#include "navbench/suite/named_files.hpp"

#include <algorithm>

#include "navbench/core/text.hpp"
#include "navbench/experiment/lineup.hpp"

namespace navbench::detail {

std::vector<std::string_view> named_files(std::string_view algo, const Registry& registry) {
  std::vector<std::string_view> files;
  if (algo == all_algorithms) return files;
  const std::vector<OptionSpec> specs = registry.choose(algo).algorithm.options;
  const auto parts = split(algo, ':');
  for (const std::string_view pair : std::span(parts).subspan(1)) {
    const auto equals = pair.find('=');
    const auto spec = std::ranges::find(specs, trimmed(pair.substr(0, equals)), &OptionSpec::name);
    const std::string_view value = trimmed(pair.substr(equals + 1));
    if (spec->kind == OptionKind::file && !value.empty()) files.push_back(value);
  }
  return files;
}

}  // namespace navbench::detail
