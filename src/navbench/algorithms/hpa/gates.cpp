#include "navbench/algorithms/hpa/gates.hpp"

#include <algorithm>
#include <utility>

#include "navbench/core/boxes.hpp"

namespace navbench::detail::hpa {
namespace {

/// A place at which a straight move crosses a border.
struct Crossing {
  double price;
  /// Of the step along the border from the place before, as the mean of the two banks.
  double approach;
};

/// Places in a stretch, both included.
struct Range {
  int first;
  int last;
};

/// The places where a gate would serve `place`: those to which the detour costs no more than
/// `reach` steps on its own ground, with half a step to spare. A road through a swamp thus gets a
/// gate of its own.
Range serving(std::span<const Crossing> stretch, int place, int reach) {
  const auto farthest = [&](int step) {
    // The crossing at the gate is paid from this too.
    double left = (reach + 1.5) * stretch[place].price;
    int at = place;
    for (int next = at + step; next >= 0 && next < std::ssize(stretch); next += step) {
      left -= stretch[std::max(at, next)].approach;
      if (left < stretch[next].price || std::abs(next - place) > 2 * reach) break;
      at = next;
    }
    return at;
  };
  return {farthest(-1), farthest(1)};
}

/// The cheapest of `choices`, and of those the nearest to the middle of `served`.
int best_place(std::span<const Crossing> stretch, Range choices, Range served) {
  const auto rank = [&](int place) {
    return std::pair(stretch[place].price, std::abs(2 * place - served.first - served.last));
  };
  int best = choices.first;
  for (int place = best + 1; place <= choices.last; ++place) {
    if (rank(place) < rank(best)) best = place;
  }
  return best;
}

/// Calls `take(place)` for as few places as serve all of an unbroken stretch.
template <class Take>
void choose_places(std::span<const Crossing> stretch, int reach, Take take) {
  for (int place = 0; place < std::ssize(stretch);) {
    const int first = place;
    Range choices = serving(stretch, place, reach);
    while (++place < std::ssize(stretch)) {
      const Range own = serving(stretch, place, reach);
      if (own.first > choices.last) break;
      choices = {std::max(choices.first, own.first), std::min(choices.last, own.last)};
    }
    take(best_place(stretch, choices, {first, place - 1}));
  }
}

Gate gate_at(const Ground& ground, Box cluster, Cell cell, unsigned move) {
  const auto third = [](int at, int low, int high) { return int{at >= low} + int{at > high}; };
  const Cell to = cell + Compass::step[move];
  const int side =
      3 * third(to.y, cluster.low.y, cluster.high.y) + third(to.x, cluster.low.x, cluster.high.x);
  return {cell, static_cast<std::uint8_t>(move), static_cast<std::uint8_t>(side),
          ground.price(ground.node(cell), move)};
}

/// The cells of a box from which a straight move leaves it.
Box edge_of(Box box, unsigned move) {
  for (const auto axis : cell_axes) {
    if (Compass::step[move].*axis < 0) box.high.*axis = box.low.*axis;
    if (Compass::step[move].*axis > 0) box.low.*axis = box.high.*axis;
  }
  return box;
}

/// The neighbour sees the same prices from its bank, and so chooses the same places.
void add_straight_gates(const Ground& ground, Box cluster, unsigned out, int reach,
                        std::vector<Gate>& gates) {
  const unsigned along =
      Compass::step[out].x == 0 ? Compass::horizontal(true) : Compass::vertical(true);
  const unsigned back = Compass::opposite(along);
  std::vector<Crossing> stretch;
  Cell first;
  const auto end_stretch = [&] {
    choose_places(stretch, reach, [&](int place) {
      gates.push_back(gate_at(ground, cluster, Compass::after(first, along, place), out));
    });
    stretch.clear();
  };
  for_each_cell(edge_of(cluster, out), [&](Cell cell) {
    const Ground::Node node = ground.node(cell);
    if (!ground.allows(node, out)) return end_stretch();
    if (stretch.empty()) first = cell;
    const double banks = ground.price(node, back) + ground.price(ground.after(node, out), back);
    stretch.push_back({ground.price(node, out), banks / 2});
  });
  end_stretch();
}

/// With cut corners, a diagonal move may squeeze between two blocked cells.
void add_squeezes(const Ground& ground, Box cluster, std::vector<Gate>& gates) {
  for_each_cell(cluster, [&](Cell cell) {
    const Ground::Node node = ground.node(cell);
    for (unsigned move = Compass::straight_moves; move < Compass::moves; ++move) {
      const auto [one, other] = Compass::sides(move);
      if (cluster.contains(cell + Compass::step[move]) || !ground.allows(node, move)) continue;
      if (!ground.allows(node, one) && !ground.allows(node, other))
        gates.push_back(gate_at(ground, cluster, cell, move));
    }
  });
}

}  // namespace

std::vector<Gate> find_gates(const Ground& ground, Box cluster, int reach) {
  std::vector<Gate> gates;
  for (unsigned out = 0; out < Compass::straight_moves; ++out) {
    add_straight_gates(ground, cluster, out, reach, gates);
  }
  add_squeezes(ground, cluster, gates);
  // A gate and its twin have the same midpoint, which no other gate has.
  std::ranges::sort(
      gates, {}, [](const Gate& gate) { return std::pair(gate.side, gate.cell + gate.beyond()); });
  return gates;
}

}  // namespace navbench::detail::hpa
