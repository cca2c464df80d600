#include "navbench/report/figures.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "navbench/report/document.hpp"

namespace navbench::detail {
namespace {

/// Each of `units` is 1000 times the one before.
std::string with_unit(double value, const std::array<const char*, 4>& units) {
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit) value /= 1000;
  const bool is_whole = unit == 0 && value == std::floor(value);
  return fmt::format("{} {}", is_whole ? fmt::format("{:.0f}", value) : rounded(value),
                     units[unit]);
}

}  // namespace

std::string grouped(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string number_of(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string rounded(double value) {
  if (value == 0) return "0";
  if (value >= 99.95) return grouped(std::llround(value));
  return fmt::format("{:.{}f}", value, value >= 9.995 ? 1 : value >= 0.9995 ? 2 : 3);
}

std::string significant(double value) {
  if (value <= 0 || value >= 0.09995) return rounded(value);
  return fmt::format("{:.{}f}", value, 2 - static_cast<int>(std::floor(std::log10(value))));
}

std::string times(const std::optional<Ratio>& ratio) {
  return ratio ? rounded(ratio->value) + "×" : no_figure;
}

std::string interval(const std::optional<Ratio>& ratio) {
  if (!ratio || !ratio->interval) return no_figure;
  return fmt::format("{} to {}{}", rounded(ratio->interval->low), rounded(ratio->interval->high),
                     ratio->is_level() ? ", level" : "");
}

std::string percent(std::optional<double> share) {
  return share ? fmt::format("{:.2f}%", 100 * *share) : no_figure;
}

std::string cost_ratio(std::optional<double> ratio) {
  return ratio ? fmt::format("{:.3f}", *ratio) : no_figure;
}

std::string duration(double ns) { return with_unit(ns, {"ns", "µs", "ms", "s"}); }

std::string memory(std::uint64_t bytes) {
  return with_unit(static_cast<double>(bytes), {"B", "kB", "MB", "GB"});
}

std::string waypoints(const Path& path, int dimensions) {
  std::string text;
  for (const Position point : path.points) {
    text += fmt::format("{}{}", text.empty() ? "" : " ", point.x);
    if (dimensions > 1) text += fmt::format(",{}", point.y);
    if (dimensions == 3) text += fmt::format(",{}", point.z);
  }
  return text;
}

}  // namespace navbench::detail
