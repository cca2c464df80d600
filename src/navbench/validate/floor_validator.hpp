// Checks answers on a level with all its floors. It reads the heights of the level's surfaces, and
// not the links that the searches follow.
#pragma once

#include "navbench/validate/validator.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {

/// It must not outlive the level.
class FloorValidator final : public Validator {
 public:
  explicit FloorValidator(const Level& level) : level_(&level) {}

  std::optional<Status> status_of_endpoints(const Rules& rules, Query query) const override;
  PathCheck check(const Rules& rules, Query query, const Path& path,
                  bool is_over_mesh) const override;
  Reachability reachability(const Rules& rules) const override;
  Tolerance rounding() const override { return {}; }

 private:
  const Level* level_;
};

}  // namespace navbench::detail
