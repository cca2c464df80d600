// The Validator of a grid or of voxels.
#pragma once

#include <utility>

#include "navbench/validate/validator.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

class CellValidator final : public Validator {
 public:
  explicit CellValidator(World world) : world_(std::move(world)) {}

  std::optional<Status> status_of_endpoints(const Rules& rules, Query query) const override;
  PathCheck check(const Rules& rules, Query query, const Path& path,
                  bool is_over_mesh) const override;
  Reachability reachability(const Rules& rules) const override;
  /// It allows for kernels that add √2 as a fraction.
  Tolerance rounding() const override { return {}; }

 private:
  World world_;
};

}  // namespace navbench::detail
