// The orders of the informed searches, for any space whose nodes are cells.
#pragma once

#include "navbench/core/query.hpp"
#include "navbench/domain/cells/heuristic.hpp"
#include "navbench/search/hooks.hpp"

namespace navbench::detail {

/// Plain A* with a linear heuristic: the tuned path, with nothing to decide at run time.
template <class CellSpace>
struct AStarOrder {
  static constexpr Hooks hooks{.aim_at = true, .follow = hooks_of<CellSpace>().follow};
  CellSpace space;
  Heuristic heuristic;
  Cell goal{};

  void aim_at(Query query) { goal = query.goal; }
  void follow(const typename CellSpace::Shared& tables)
    requires(hooks.follow)
  {
    space.follow(tables);
  }
  std::int64_t key(typename CellSpace::Node node, std::int64_t g) const {
    return g + heuristic.linear<CellSpace::dimensions>(space.cell(node) - goal);
  }
  static bool reopens() { return true; }
};

/// Every other mix of options.
template <class CellSpace>
struct GeneralOrder {
  static constexpr Hooks hooks{.aim_at = true, .follow = hooks_of<CellSpace>().follow};
  CellSpace space;
  Heuristic heuristic;
  bool is_greedy = false;
  bool may_reopen = true;
  Cell goal{};

  void aim_at(Query query) { goal = query.goal; }
  void follow(const typename CellSpace::Shared& tables)
    requires(hooks.follow)
  {
    space.follow(tables);
  }
  std::int64_t key(typename CellSpace::Node node, std::int64_t g) const {
    return (is_greedy ? 0 : g) + heuristic.estimate<CellSpace::dimensions>(space.cell(node) - goal);
  }
  bool reopens() const { return may_reopen; }
};

}  // namespace navbench::detail
