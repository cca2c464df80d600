#include "navbench/core/costs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <stdexcept>

#include "navbench/core/error.hpp"
#include "navbench/core/hash.hpp"
#include "navbench/core/terrain.hpp"
#include "navbench/core/text.hpp"

namespace navbench {

EntryCosts parse_entry_costs(std::string_view text) {
  EntryCosts costs;
  for (const auto& [letter, value, item] : detail::letter_values(text, "entry cost")) {
    const auto cost = parse_number<double>(value);
    if (!cost || *cost < 0 || *cost > max_surcharge) {
      throw InputError(fmt::format("entry cost: in {}, a letter takes a number from 0 to {:g}",
                                   quote(item), max_surcharge));
    }
    costs[letter] = *cost;
    if (*cost == 0) costs.erase(letter);
  }
  return costs;
}

std::string to_string(const EntryCosts& costs) {
  std::string text;
  for (const auto& [letter, cost] : costs) {
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", letter, cost);
  }
  return text;
}

Obstacle parse_obstacle(std::string_view text) {
  const auto parts = split(text, ',');
  std::vector<double> values;
  for (const auto part : parts) {
    if (const auto value = parse_number<double>(trimmed(part))) values.push_back(*value);
  }
  if (values.size() != parts.size() || values.size() < 3 || values.size() > 4 ||
      values.back() < 0) {
    throw InputError(fmt::format(
        "{} is not an obstacle: write X,Y,R or X,Y,Z,R, with a radius of 0 or more", quote(text)));
  }
  const int dimensions = static_cast<int>(values.size()) - 1;
  return {{values[0], values[1], dimensions == 3 ? values[2] : 0}, values.back(), dimensions};
}

CostArray::CostArray(Extent extent, std::vector<double> factors) : extent_(extent) {
  if (factors.empty() || factors.size() != extent.cells()) {
    throw InputError(
        fmt::format("the cost array needs {} factors, not {}", extent.cells(), factors.size()));
  }
  Hash hash;
  // Whether a value that is no factor is a fault depends on the map, so that is checked with it.
  std::optional<double> least;
  for (const double factor : factors) {
    if (Terrain::is_factor(factor)) {
      least = std::min(factor, least.value_or(factor));
    } else {
      has_walls_ = true;
    }
    const auto bits = std::bit_cast<std::uint64_t>(factor);
    hash.add(static_cast<int>(bits));
    hash.add(static_cast<int>(bits >> 32));
  }
  hash_ = hash.hex();
  least_ = least.value_or(1);
  factors_ = std::make_shared<const std::vector<double>>(std::move(factors));
}

void ExtraCost::price(Cell from, std::span<const Cell> to, double* costs) const {
  if (!price_) throw std::runtime_error("results keep only the name of a cost function");
  (*price_)(from, to, costs);
  for (std::size_t i = 0; i < to.size(); ++i) {
    if (costs[i] >= 0 && costs[i] <= max_surcharge) continue;
    const int dimensions = from.z == 0 && to[i].z == 0 ? 2 : 3;
    throw std::runtime_error(fmt::format(
        "the cost function gave {} for the step from {} to {}, but must give 0 to {:g}", costs[i],
        to_string(from, dimensions), to_string(to[i], dimensions), max_surcharge));
  }
}

double ExtraCost::operator()(Cell from, Cell to) const {
  double cost = 0;
  if (is_set()) price(from, {&to, 1}, &cost);
  return cost;
}

}  // namespace navbench
