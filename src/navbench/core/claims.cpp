#include "navbench/core/claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

namespace navbench {
namespace {

constexpr std::array<std::string_view, 4> names{"optimal", "fewest steps", "bounded", "valid only"};
constexpr std::array<std::string_view, 3> metric_names{"grid moves", "euclidean", "graph weights"};

constexpr std::array<std::string_view, 4> lengths_names{"octile", "four", "euclidean", "ignore"};

template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> known, std::string_view name) {
  const auto index = std::ranges::find(known, name) - known.begin();
  if (index == std::ssize(known)) return std::nullopt;
  return static_cast<Enum>(index);
}

}  // namespace

std::string_view to_string(Metric metric) { return metric_names.at(static_cast<int>(metric)); }

std::optional<Metric> parse_metric(std::string_view name) {
  return named<Metric>(metric_names, name);
}

std::string_view to_string(Lengths lengths) { return lengths_names.at(static_cast<int>(lengths)); }

std::optional<Lengths> parse_lengths(std::string_view name) {
  return named<Lengths>(lengths_names, name);
}

std::string_view to_string(Guarantee guarantee) { return names.at(static_cast<int>(guarantee)); }

std::optional<Guarantee> parse_guarantee(std::string_view name) {
  return named<Guarantee>(names, name);
}

std::string_view to_string(Guarantee guarantee, Metric metric) {
  const bool is_shortest = guarantee == Guarantee::optimal && metric == Metric::euclidean;
  return is_shortest ? "euclidean optimal" : to_string(guarantee);
}

std::string describe_guarantee(Guarantee guarantee, double bound, bool complete, Metric metric) {
  std::string text(to_string(guarantee, metric));
  if (guarantee == Guarantee::bounded) text += fmt::format(" ({}×)", bound);
  return complete ? text : text + ", incomplete";
}

}  // namespace navbench
