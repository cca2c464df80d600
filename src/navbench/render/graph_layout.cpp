// Without coordinates, each component is laid out by Pivot MDS (Brandes and Pich, "Eigensolver
// Methods for Progressive Multidimensional Scaling of Large Data", 2006), on the number of arcs
// between vertices.
#include "navbench/render/graph_layout.hpp"

#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "navbench/core/random.hpp"
#include "navbench/world/components.hpp"

namespace navbench::detail {
namespace {

using Vector = std::vector<double>;
using Members = std::span<const VertexId>;

double inner(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Adds `share` of `part` to `sum`.
void add(Vector& sum, const Vector& part, double share) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += share * part[i];
}

class Layout {
 public:
  explicit Layout(const WeightedGraph& graph)
      : graph_(graph), reversed_(graph.reversed()), hops_(graph.vertices() + 1) {}

  /// The members' places along the two axes on which they spread most.
  std::array<Vector, 2> axes_of(Members members) {
    const std::vector<Vector> columns = centred_distances(members);
    std::vector<Vector> products(columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) {
      for (const Vector& other : columns) products[i].push_back(inner(columns[i], other));
    }
    std::array<Vector, 2> axes;
    for (Vector& axis : axes) {
      const auto [mix, strength] = take_eigenvector(products);
      axis.resize(members.size());
      // The columns hold squares of distances, which the root takes back.
      for (std::size_t i = 0; i < columns.size() && strength > 1e-9; ++i)
        add(axis, columns[i], mix[i] / std::pow(strength, 0.25));
    }
    return axes;
  }

 private:
  static constexpr std::size_t most_pivots = 24;

  /// Counts arcs in either direction.
  Vector hops_from(VertexId pivot, Members members) {
    for (const VertexId vertex : members) hops_[vertex] = -1;
    hops_[pivot] = 0;
    std::vector<VertexId> queue{pivot};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const WeightedGraph* arcs : {&graph_, &std::as_const(reversed_)}) {
        for (const auto step : arcs->steps_from(queue[next])) {
          if (hops_[step.to()] >= 0) continue;
          hops_[step.to()] = hops_[queue[next]] + 1;
          queue.push_back(step.to());
        }
      }
    }
    Vector column;
    for (const VertexId vertex : members) column.push_back(hops_[vertex]);
    return column;
  }

  /// For each of some far-flung pivots, the squares of the distances from it, centred both ways.
  std::vector<Vector> centred_distances(Members members) {
    std::vector<Vector> columns(std::min(most_pivots, members.size()));
    Vector nearest(members.size(), INFINITY);
    Vector row_means(members.size());
    for (Vector& column : columns) {
      column = hops_from(members[std::ranges::max_element(nearest) - nearest.begin()], members);
      const double mean = inner(column, column) / static_cast<double>(column.size());
      for (std::size_t i = 0; i < column.size(); ++i) {
        nearest[i] = std::min(nearest[i], column[i]);
        column[i] = column[i] * column[i] - mean;
      }
      add(row_means, column, 1 / static_cast<double>(columns.size()));
    }
    for (Vector& column : columns) add(column, row_means, -1);
    return columns;
  }

  /// The strongest one, with its eigenvalue, by power iteration. It is then taken out of the
  /// matrix.
  std::pair<Vector, double> take_eigenvector(std::vector<Vector>& matrix) {
    Vector vector(matrix.size());
    for (double& part : vector) part = random_.fraction();
    double value = 0;
    for (int round = 0; round < 100; ++round) {
      Vector next(vector.size());
      for (std::size_t i = 0; i < matrix.size(); ++i) next[i] = inner(matrix[i], vector);
      value = std::sqrt(inner(next, next));
      if (value == 0) break;
      for (std::size_t i = 0; i < matrix.size(); ++i) vector[i] = next[i] / value;
    }
    for (std::size_t i = 0; i < matrix.size(); ++i) add(matrix[i], vector, -value * vector[i]);
    return {vector, value};
  }

  const WeightedGraph& graph_;
  WeightedGraph reversed_;
  std::vector<int> hops_;
  Random random_{1};
};

/// Fits the members into a box from `corner` on, whose longer side is `side`. Returns its size.
Spot place(Members members, const std::array<Vector, 2>& axes, Spot corner, double side,
           std::vector<Spot>& spots) {
  const auto [left, right] = std::ranges::minmax(axes[0]);
  const auto [top, bottom] = std::ranges::minmax(axes[1]);
  const double scale = side / std::max({right - left, bottom - top, 1e-9});
  // Vertices with the same neighbours would otherwise hide each other.
  Random nudge(members.front());
  for (std::size_t i = 0; i < members.size(); ++i) {
    spots[members[i]] = {corner.x + (axes[0][i] - left) * scale + 0.3 * nudge.fraction(),
                         -corner.y - (axes[1][i] - top) * scale - 0.3 * nudge.fraction()};
  }
  return {(right - left) * scale, (bottom - top) * scale};
}

}  // namespace

std::vector<Spot> lay_out_graph(const WeightedGraph& graph) {
  std::vector<Spot> spots(graph.vertices() + 1);
  if (graph.has_coordinates()) {
    for (VertexId vertex = 1; vertex < spots.size(); ++vertex)
      spots[vertex] = {graph.position(vertex).x, graph.position(vertex).y};
    return spots;
  }
  const Components components(graph);
  std::vector<VertexId> order(graph.vertices());
  std::iota(order.begin(), order.end(), 1);
  std::ranges::sort(order, {},
                    [&](VertexId vertex) { return std::pair(components.ids[vertex], vertex); });

  Layout layout(graph);
  const double shelf_width = 1.4 * std::sqrt(graph.vertices());
  Spot corner;
  double shelf_height = 0;
  Members rest = order;
  for (const std::uint32_t size : components.sizes) {
    const Members members = rest.first(size);
    rest = rest.subspan(size);
    const double side = std::sqrt(size);
    if (corner.x + side > shelf_width) corner = {0, corner.y + std::exchange(shelf_height, 0)};
    const Spot taken = place(members, layout.axes_of(members), corner, side, spots);
    corner.x += taken.x + 1;
    shelf_height = std::max(shelf_height, taken.y + 1);
  }
  return spots;
}

}  // namespace navbench::detail
