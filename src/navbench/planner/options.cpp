#include "navbench/planner/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

const OptionSpec& find_spec(std::span<const OptionSpec> specs, std::string_view name) {
  const auto spec = std::ranges::find(specs, name, &OptionSpec::name);
  if (spec != specs.end()) return *spec;
  std::vector<std::string> names;
  for (const OptionSpec& known : specs) names.push_back(known.name);
  throw InputError(unknown_name("option", name, names));
}

/// The value as a number, or 0 for a word.
double checked(const OptionSpec& spec, std::string_view text) {
  if (std::ranges::count(spec.choices, text) > 0) return 0;
  if (spec.kind == OptionKind::file || spec.kind == OptionKind::text) return 0;
  if (!spec.takes_numbers())
    throw InputError(unknown_name(spec.name + " value", text, spec.choices));
  const auto number = parse_number<double>(text);
  const bool must_be_whole = spec.kind == OptionKind::whole_number;
  if (number && *number >= spec.least && *number <= spec.most &&
      (!must_be_whole || *number == std::floor(*number))) {
    return *number;
  }
  throw InputError(fmt::format("{} takes {}{}a {}number from {} to {}, not {}", spec.name,
                               fmt::join(spec.choices, ", "), spec.choices.empty() ? "" : " or ",
                               must_be_whole ? "whole " : "", spec.least, spec.most, quote(text)));
}

}  // namespace

Options::Options(std::string_view algorithm, std::span<const OptionSpec> specs,
                 std::span<const std::string_view> pairs, const std::string& folder) {
  for (const OptionSpec& spec : specs) {
    values_[spec.name] = {spec.default_value, checked(spec, spec.default_value), false};
  }
  try {
    for (const std::string_view pair : pairs) {
      const auto equals = pair.find('=');
      const OptionSpec& spec = find_spec(specs, trimmed(pair.substr(0, equals)));
      if (equals == std::string_view::npos) {
        throw InputError(
            fmt::format("{0} needs a value, as in {0}={1}", spec.name, spec.default_value));
      }
      if (was_given(spec.name)) throw InputError(fmt::format("{} is given twice", spec.name));
      const auto text = trimmed(pair.substr(equals + 1));
      const bool is_file = spec.kind == OptionKind::file && !text.empty();
      values_[spec.name] = {
          is_file ? (std::filesystem::path(folder) / text).string() : std::string(text),
          checked(spec, text), true};
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", algorithm, error.cause()));
  }
}

}  // namespace navbench::detail
