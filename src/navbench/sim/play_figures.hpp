// A simulation's figures as its JSON has them. Every table is made from these, so a run that was
// saved reads the same as one that has just been played.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "navbench/core/rules.hpp"
#include "navbench/sim/overrides.hpp"

namespace navbench::detail::sim {

struct PlayFigures {
  struct Figure {
    /// With a dot between a field and its part, as in "search_ns.mean".
    std::string name;
    std::optional<double> value;
    /// As the JSON has it. Empty for null.
    std::string text;
  };

  /// Which file it came from. The runs of one file differ only by their algorithms and settings.
  std::size_t source = 0;
  /// The processor that played it, and when.
  std::string cpu{};
  std::string date{};
  std::string title{};
  std::string map{};
  std::string algo{};
  std::uint64_t seed = 0;
  int tick_rate = 0;
  std::optional<std::uint64_t> budget{};
  std::optional<double> budget_ms{};
  bool repeats = true;
  bool reservations = false;
  /// Earlier releases saved none.
  std::optional<Rules> rules{};
  /// The groups that searched with a larger radius than those rules have, by name.
  std::vector<std::pair<std::string, double>> wider_groups{};
  Overrides settings{};
  std::string fault{};
  std::string fallback{};
  /// In the JSON's order.
  std::vector<Figure> summary{};

  /// Empty if it was not counted, or not saved.
  std::optional<double> find(std::string_view name) const;
  /// The same, with 0 for none.
  double operator[](std::string_view name) const { return find(name).value_or(0); }

  /// False for a run of an earlier release, whose search time includes smoothing and booking.
  bool has_times_apart() const { return find("pathfinding_ns.mean").has_value(); }
  /// The "mean", "p99" or "worst" time that a tick spent on paths. Where the times are not apart,
  /// the last two leave out index updates.
  double tick_ns(const std::string& part) const;
};

/// Whether this is JSON that `sim` saved. It reads no further than it must.
bool holds_simulations(std::string_view json);

/// At least one run. Throws InputError, which names `file` and the field that is at fault.
std::vector<PlayFigures> read_play_figures(std::string_view json, const std::string& file);

/// One row a run.
std::string figures_as_csv(const std::vector<PlayFigures>& runs);

}  // namespace navbench::detail::sim
