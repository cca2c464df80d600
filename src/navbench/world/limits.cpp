// Reading Limits, and holding a map to them.
#include "navbench/core/load_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/world/grid.hpp"
#include "navbench/world/voxels.hpp"

namespace navbench {
namespace {

struct NamedLimit {
  std::string_view name;
  detail::Limit field;
  std::string_view unit;
};

constexpr std::array named_limits{NamedLimit{"cells", &Limits::cells, "cells"},
                                  NamedLimit{"voxels", &Limits::voxels, "voxels"},
                                  NamedLimit{"file", &Limits::file_bytes, "bytes"},
                                  NamedLimit{"unpacked", &Limits::unpacked_bytes, "bytes"},
                                  NamedLimit{"results", &Limits::results_bytes, "bytes"},
                                  NamedLimit{"nesting", &Limits::nesting, "levels"},
                                  NamedLimit{"queries", &Limits::queries, "queries"},
                                  NamedLimit{"memory", &Limits::memory_bytes, "bytes"}};

constexpr std::string_view multiples = "KMGT";
constexpr int bits_per_multiple = 10;
/// No machine has this much of anything, and sums of a few such amounts do not overflow.
constexpr std::uint64_t largest_amount = std::uint64_t{1} << 60;

/// Takes "4096", "2e7", "1.5G", "4GB" and "4GiB".
std::optional<std::uint64_t> parse_amount(std::string_view typed) {
  const std::string lower = lowercase(typed);
  const auto unit_at = std::min(lower.find_first_of("kmgt"), lower.size());
  const std::string unit = lower.substr(unit_at);
  auto number = parse_number<double>(trimmed(std::string_view(lower).substr(0, unit_at)));
  if (!number || *number < 0) return std::nullopt;
  if (!unit.empty()) {
    if (unit.size() > 1 && unit.substr(1) != "b" && unit.substr(1) != "ib") return std::nullopt;
    const auto power = static_cast<int>(lowercase(multiples).find(unit[0])) + 1;
    number = std::ldexp(*number, bits_per_multiple * power);
  }
  return static_cast<std::uint64_t>(std::min(*number, static_cast<double>(largest_amount)));
}

/// Exact, and as `parse_amount` takes it.
std::string format_amount(std::uint64_t amount) {
  const int power = std::min<int>(std::countr_zero(amount) / bits_per_multiple, multiples.size());
  if (amount == 0 || power == 0) return fmt::to_string(amount);
  return fmt::format("{}{}", amount >> (bits_per_multiple * power), multiples[power - 1]);
}

const NamedLimit& find_limit(std::string_view typed) {
  const auto found = std::ranges::find(named_limits, lowercase(typed), &NamedLimit::name);
  if (found != named_limits.end()) return *found;
  std::vector<std::string> names;
  names.reserve(named_limits.size());
  for (const NamedLimit& limit : named_limits) names.emplace_back(limit.name);
  throw InputError(unknown_name("limit", typed, names));
}

}  // namespace

Limits Limits::with(std::string_view list) const {
  Limits limits = *this;
  for (const std::string_view item : split(list, ',')) {
    if (trimmed(item).empty()) continue;
    const auto parts = split(item, '=');
    const auto amount = parts.size() == 2 ? parse_amount(parts[1]) : std::nullopt;
    if (!amount) {
      throw InputError(fmt::format("{} sets no limit: write a name and an amount, as in file=4G",
                                   quote(trimmed(item))));
    }
    limits.*find_limit(trimmed(parts[0])).field = *amount;
  }
  return limits;
}

std::string detail::limit_and_remedy(const Limits& limits, Limit limit, std::uint64_t wanted) {
  const NamedLimit& named = *std::ranges::find(named_limits, limit, &NamedLimit::field);
  return fmt::format("the limit of {} {}: raise it with --limits {}={}",
                     format_amount(limits.*limit), named.unit, named.name,
                     format_amount(std::bit_ceil(std::min(wanted, largest_amount))));
}

void detail::check_map_size(Extent size, int dimensions, const Limits& limits) {
  dimensions == 2 ? Grid::check_size(size.width, size.height) : Voxels::check_size(size);
  const Limit limit = dimensions == 2 ? &Limits::cells : &Limits::voxels;
  if (size.cells() <= limits.*limit) return;
  throw InputError(fmt::format("a map of {} is too large for {}", to_string(size, dimensions),
                               limit_and_remedy(limits, limit, size.cells())));
}

}  // namespace navbench
