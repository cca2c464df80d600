#include "navbench/bgl/map_graph.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "navbench/core/legend.hpp"
#include "navbench/domain/cells/moves.hpp"
#include "navbench/world/bit_rows.hpp"
#include "navbench/world/clearance.hpp"

namespace navbench {

using detail::BitRows;

struct MapGraph::Cells {
  Cells(const World& world, const Rules& rules)
      : dimensions(world.dimensions()),
        free(detail::passable_world(world, rules), rules.terrain),
        moves(dimensions, rules) {
    if (rules.has_costs()) {
      throw InputError("a MapGraph does not support costs: give Boost a weight map of your own");
    }
    free_before.reserve(free.words().size() + 1);
    free_before.push_back(0);
    for (const BitRows::Word word : free.words()) {
      free_before.push_back(free_before.back() + std::popcount(word));
    }
  }

  std::size_t count() const { return free_before.back(); }

  Vertex vertex(Cell cell) const {
    const std::size_t word = free.word_of(cell);
    const BitRows::Word earlier = (BitRows::Word{1} << cell.x % BitRows::word_bits) - 1;
    return free_before[word] + std::popcount(free.words()[word] & earlier);
  }

  Cell cell(Vertex vertex) const {
    const std::size_t word =
        std::ranges::upper_bound(free_before, vertex) - free_before.begin() - 1;
    BitRows::Word bits = free.words()[word];
    for (Vertex passed = free_before[word]; passed < vertex; ++passed) bits &= bits - 1;
    return free.cell_at(word, std::countr_zero(bits));
  }

  Fan fan(Vertex from) const {
    if (from >= count()) return {};
    const Cell here = cell(from);
    return {this, from, here, moves.legal(free, here)};
  }

  int dimensions;
  BitRows free;
  detail::Moves moves;
  /// For each word of `free`, and for the end.
  std::vector<Vertex> free_before;
};

MapGraph::MapGraph(const World& world, const Rules& rules)
    : cells_(std::make_shared<const Cells>(
          world, resolved(detail::bound_to(world.legend(), rules), world.dimensions()))) {}

MapGraph::Vertex MapGraph::vertex(Cell cell) const {
  if (!cells_->free.is_free(cell)) {
    throw InputError(to_string(cell, cells_->dimensions) + " is not a free cell of the map");
  }
  return cells_->vertex(cell);
}

Cell MapGraph::cell(Vertex vertex) const {
  if (vertex >= vertex_count()) throw InputError("there is no vertex " + std::to_string(vertex));
  return cells_->cell(vertex);
}

std::size_t MapGraph::vertex_count() const { return cells_->count(); }

MapGraph::Range<MapGraph::out_edge_iterator> MapGraph::edges_from(Vertex vertex) const {
  return {out_edge_iterator(cells_->fan(vertex)), {}};
}

MapGraph::Range<MapGraph::in_edge_iterator> MapGraph::edges_into(Vertex vertex) const {
  return {in_edge_iterator(cells_->fan(vertex)), {}};
}

MapGraph::Range<MapGraph::edge_iterator> MapGraph::all_edges() const {
  return {edge_iterator(cells_->fan(0)), {}};
}

MapGraph::Edge MapGraph::Fan::front() const {
  const Cell offset = cells->moves.offset(std::countr_zero(moves));
  return {from, cells->vertex(cell + offset), distance({}, centre_of(offset))};
}

void MapGraph::Fan::skip_to_rising_edge() {
  for (; cells != nullptr; *this = cells->fan(from + 1)) {
    for (; moves != 0; pop_front()) {
      if (front().to > from) return;
    }
  }
}

}  // namespace navbench
