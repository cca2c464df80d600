// Where a world was edited, in bounded memory, and whether that touches a path.
#pragma once

#include <span>
#include <vector>

#include "navbench/core/query.hpp"
#include "navbench/core/rules.hpp"

namespace navbench::detail {

class EditedRegion {
 public:
  /// More boxes than this become the one box that holds them all.
  static constexpr std::size_t max_boxes = 256;

  void add(std::span<const Box> boxes);
  std::span<const Box> boxes() const { return boxes_; }

 private:
  std::vector<Box> boxes_;
};

/// Whether the path comes within `margin` of a box along every axis. A diagonal move touches each
/// cell that it needs free.
bool touches(const Path& path, std::span<const Box> boxes, double margin);

/// The same for the agent of these rules, with its radius and its footprint.
bool touches_agent(const Path& path, std::span<const Box> boxes, const Rules& rules);

}  // namespace navbench::detail
