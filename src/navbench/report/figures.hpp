// Numbers as people read them.
#pragma once

#include <cstdint>
#include <string>

#include "navbench/core/query.hpp"
#include "navbench/results/ratio.hpp"

namespace navbench::detail {

/// "1,234,567".
std::string grouped(std::uint64_t count);
/// "1 edit", "1,200 edits".
std::string number_of(std::uint64_t count, std::string_view noun);
/// Three significant digits, or all the whole ones: "0.250", "12.3", "4,567".
std::string rounded(double value);
/// The same, but a small value keeps its three digits: "0.00123".
std::string significant(double value);
/// "12.3×", and "11.0 to 13.8", followed by ", level" if that holds 1. Each may be `no_figure`.
std::string times(const std::optional<Ratio>& ratio);
std::string interval(const std::optional<Ratio>& ratio);
/// "4.25%" for 0.0425, and "1.050" for a cost over its optimum. Each may be `no_figure`.
std::string percent(std::optional<double> share);
std::string cost_ratio(std::optional<double> ratio);
/// "850 ns", "12.3 µs", "1.50 s".
std::string duration(double ns);
/// "512 B", "1.05 MB", in powers of 1000.
std::string memory(std::uint64_t bytes);
/// "0,0 1,1 2.5,1".
std::string waypoints(const Path& path, int dimensions);

}  // namespace navbench::detail
