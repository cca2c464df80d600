#include "navbench/world/floor_graph.hpp"

#include <numeric>

#include "navbench/core/boxes.hpp"
#include "navbench/core/hash.hpp"
#include "navbench/core/terrain.hpp"

namespace navbench::detail {
namespace {

/// Of the floors in the next cell that the agent can step to, the nearest in height.
const Floor* nearest_joined(const Floors& floors, Floor from, std::span<const Floor> next) {
  const Floor* nearest = nullptr;
  for (const Floor& to : next) {
    if (floors.joins(from, to) &&
        (!nearest || std::abs(to.high - from.high) < std::abs(nearest->high - from.high)))
      nearest = &to;
  }
  return nearest;
}

}  // namespace

FloorGraph::FloorGraph(std::shared_ptr<const Level> level)
    : level_(std::move(level)),
      extent_(floors().extent),
      places_(floors().all.size()),
      nodes_(places_.size()) {
  const Floors& ground = floors();
  std::vector<Node> unused{0};
  unused.reserve(ground.storeys.size() + 1);
  for (const Storey& storey : ground.storeys) unused.push_back(unused.back() + storey.cells);
  for_each_cell(box_of(ground.extent), [&](Cell cell) {
    for (const Floor& floor : ground.at(cell)) {
      cell.z = ground.z_of(cell, floor);
      extent_.depth = std::max(extent_.depth, cell.z + 1);
      const Node node = unused[ground.storey_at(floor.high)]++;
      nodes_[&floor - ground.all.data()] = node;
      places_[node] = {cell, {none, none, none, none}};
    }
  });
  link_side(0);
  link_side(2);
}

void FloorGraph::link_side(int side) {
  const Floors& ground = floors();
  const auto node_of = [&](const Floor& floor) { return nodes_[&floor - ground.all.data()]; };
  for_each_cell(box_of(ground.extent), [&](Cell cell) {
    const auto here = ground.at(cell);
    const auto there = ground.at(cell + sides[side]);
    for (const Floor& from : here) {
      const Floor* to = nearest_joined(ground, from, there);
      if (to == nullptr || nearest_joined(ground, *to, here) != &from) continue;
      places_[node_of(from)].next[side] = node_of(*to);
      places_[node_of(*to)].next[side ^ 1] = node_of(from);
    }
  });
}

FloorGraph FloorGraph::part(const std::vector<bool>& is_kept) const {
  std::vector<Node> numbers(size(), none);
  Node count = 0;
  for (Node node = 0; node < size(); ++node) {
    if (is_kept[node]) numbers[node] = count++;
  }
  const auto renumber = [&](Node& node) { node = node == none ? none : numbers[node]; };
  FloorGraph kept = *this;
  kept.places_.resize(count);
  for (Node node = 0; node < size(); ++node) {
    if (!is_kept[node]) continue;
    Place& place = kept.places_[numbers[node]] = places_[node];
    std::ranges::for_each(place.next, renumber);
  }
  std::ranges::for_each(kept.nodes_, renumber);
  return kept;
}

FloorGraph::Node FloorGraph::node_at(Cell cell) const {
  const Floor* floor = floors().kept(cell);
  return floor == nullptr ? none : nodes_[floor - floors().all.data()];
}

FloorGraph::Node FloorGraph::after(Node node, Cell move) const {
  const auto step = [this](Node from, int along, int side) {
    return from == none || along == 0 ? from : places_[from].next[side + (along < 0 ? 1 : 0)];
  };
  const Node by_row = step(step(node, move.x, 0), move.y, 2);
  return by_row == step(step(node, move.y, 2), move.x, 0) ? by_row : none;
}

Grid FloorGraph::plan_of(std::size_t storey) const {
  const Floors& ground = floors();
  std::string letters(ground.extent.cells(), Terrain::wall_letter);
  for_each_cell(box_of(ground.extent), [&](Cell cell) {
    for (const Floor& floor : ground.at(cell)) {
      if (nodes_[&floor - ground.all.data()] != none && ground.storey_at(floor.high) == storey)
        letters[ground.index(cell)] = Terrain::open_letter;
    }
  });
  return {ground.extent.width, ground.extent.height, letters};
}

std::vector<std::uint32_t> FloorGraph::island_ids() const {
  // Each tree's root is its first node, so one more pass in order numbers them.
  std::vector<std::uint32_t> ids(size());
  std::iota(ids.begin(), ids.end(), 0);
  const auto root = [&](Node node) {
    while (ids[node] != node) node = ids[node] = ids[ids[node]];
    return node;
  };
  for (Node node = 0; node < size(); ++node) {
    for (const int side : {1, 3}) {
      const Node other = places_[node].next[side];
      if (other == none) continue;
      const auto [first, second] = std::minmax({root(node), root(other)});
      ids[second] = first;
    }
  }
  std::uint32_t count = 0;
  for (Node node = 0; node < size(); ++node)
    ids[node] = ids[node] == node ? count++ : ids[ids[node]];
  return ids;
}

std::string FloorGraph::hash() const {
  Hash hash;
  hash.add("floors");
  for (const int side : {extent_.width, extent_.height}) hash.add(side);
  const auto z_at = [this](Node node) { return node == none ? -1 : places_[node].cell.z; };
  for (const Node node : nodes_) {
    if (node == none) continue;
    const auto& [cell, next] = places_[node];
    for (const int number : {cell.x, cell.y, cell.z, z_at(next[0]), z_at(next[2])})
      hash.add(number);
  }
  return hash.hex();
}

}  // namespace navbench::detail
