// Queries on a world that changes between them.
//
// In 2D the file is that of the Grid-based Path Planning Competition's dynamic track: a .scen of
// "P" and "Q" commands, and a .patch beside it. In 3D it is one file of the same shape, which has a
// depth, and blocks and frees boxes with "B" and "F". docs/formats.md has both.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "navbench/core/load_options.hpp"
#include "navbench/core/scenario.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// One edit: of a whole box, or with a letter for each of its cells.
struct Change {
  Edit edit;
  /// If set, it fills `edit.box`, and `edit.blocked` means nothing.
  std::optional<Grid> patch{};

  /// For a grid.
  Grid as_patch() const;
  World applied_to(const World& world) const {
    return patch ? world.patched(edit.box.low, *patch) : world.edited(edit.box, edit.blocked);
  }
};

class DynamicScenario {
 public:
  /// Some changes, and then the queries that are asked before the next.
  struct Step {
    std::vector<Change> changes{};
    std::vector<ScenarioQuery> queries{};
  };

  explicit DynamicScenario(World start) : start_(std::move(start)) {}

  /// A change before the first query becomes part of the start. The box must lie inside the map if
  /// there is a patch, and is cut to it otherwise.
  void add_change(Change change);
  /// `reference` is the optimal cost under the default rules, or `ScenarioQuery::unreachable`.
  void add_query(Query query, std::optional<double> reference = {});

  /// The world of the first query.
  const World& start() const { return start_; }
  /// The first has no changes, and only the last may have no queries.
  const std::vector<Step>& steps() const { return steps_; }
  std::size_t query_count() const { return query_count_; }

 private:
  World start_;
  std::vector<Step> steps_;
  std::size_t query_count_ = 0;
};

/// It has at least one query. Throws InputError.
DynamicScenario load_dynamic_scenario(const std::filesystem::path& path,
                                      const LoadOptions& options = {});

/// In 2D it also writes the patches, to `path` with the extension .patch. References are written
/// only if every query has one. Throws InputError.
void save_dynamic_scenario(const DynamicScenario& scenario, const std::filesystem::path& path);

}  // namespace navbench::detail
