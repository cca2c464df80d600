// The panels of `navbench render`, for each kind of map.
#pragma once

#include <string>
#include <vector>

#include "command.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/render/picture.hpp"

namespace navbench::cli {

/// What one picture shows: the map alone, if the lineup is empty.
struct PictureSubject {
  detail::Workload workload;
  Rules rules;
  std::vector<detail::Choice> lineup{};
  Query query{};
  detail::RunOptions preparing{};
};

struct DrawnPanels {
  std::vector<detail::TitledPanel> panels{};
  /// Which part of the map they show, and what lies outside it. Empty for the whole map.
  std::vector<std::string> caption{};
  Exit exit = Exit::ok;
};

DrawnPanels draw_panels(const Arguments& arguments, const PictureSubject& subject);

}  // namespace navbench::cli
