#include "navbench/formats/movingai/dynamic_scenario.hpp"

#include "navbench/core/boxes.hpp"

namespace navbench::detail {

Grid Change::as_patch() const {
  if (patch) return *patch;
  const Extent size = extent_of(edit.box);
  return {size.width, size.height,
          std::string(size.cells(), edit.blocked ? Terrain::wall_letter : Terrain::open_letter)};
}

void DynamicScenario::add_change(Change change) {
  change.edit.box = clipped(change.edit.box, start_.extent());
  if (change.edit.box.empty()) return;
  if (steps_.empty()) {
    start_ = change.applied_to(start_);
    return;
  }
  if (!steps_.back().queries.empty()) steps_.emplace_back();
  steps_.back().changes.push_back(std::move(change));
}

void DynamicScenario::add_query(Query query, std::optional<double> reference) {
  if (steps_.empty()) steps_.emplace_back();
  steps_.back().queries.push_back({query_count_++, query, reference});
}

}  // namespace navbench::detail
