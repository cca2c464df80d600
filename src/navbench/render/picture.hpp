// Lays panels out side by side, with their titles and a legend.
#pragma once

#include <string>
#include <vector>

#include "navbench/render/panel.hpp"

namespace navbench::detail {

struct TitledPanel {
  Panel panel;
  /// One string a line.
  std::vector<std::string> title;
  /// If set, the panel begins a row under this line, and a group that lasts until the next heading.
  std::string heading{};
};

/// How many of the floors of a level stand side by side.
int floors_across(std::size_t count);

/// There is at least one panel, and all have one size. The legend explains `Panel::draw_search`.
/// The lines of the caption stand under the panels.
Drawing lay_out(const std::vector<TitledPanel>& panels, bool with_legend,
                const std::vector<std::string>& caption = {});

}  // namespace navbench::detail
