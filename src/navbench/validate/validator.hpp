// What the judge may ask of a world. The answers share no code with the searches.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "navbench/core/rules.hpp"
#include "navbench/core/scenario.hpp"

namespace navbench::detail {

struct PathCheck {
  /// The first rule that the path breaks, as a phrase that follows "the path". Empty if none.
  std::string fault{};
  double cost = 0;
  /// The number of grid moves or arcs. Free segments have none.
  std::optional<std::uint64_t> steps{};
  /// The steps that end within an obstacle's reach, or the length there, summed over obstacles.
  double exposure = 0;

  bool is_legal() const { return fault.empty(); }
};

/// Whether a path leads from the start to the goal, which are both places to be.
using Reachability = std::function<bool(Query)>;

/// Any thread may use one at any time. The rules are resolved.
class Validator {
 public:
  virtual ~Validator() = default;

  /// The status that the endpoints alone call for, if any.
  virtual std::optional<Status> status_of_endpoints(const Rules& rules, Query query) const = 0;
  /// With `is_over_mesh`, the path is held to the level's triangles in place of the map.
  virtual PathCheck check(const Rules& rules, Query query, const Path& path,
                          bool is_over_mesh) const = 0;
  /// Making one may take as long as reading the whole map. It serves one thread.
  virtual Reachability reachability(const Rules& rules) const = 0;
  /// How far two sums of the same steps may differ.
  virtual Tolerance rounding() const = 0;
};

}  // namespace navbench::detail
