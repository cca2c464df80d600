// Boost's A*, Dijkstra and BFS, driven as an expert would.
//
// The stock entry points reset every vertex and build a fresh heap index on each call, and can be
// stopped only by throwing. This runs the very visitors that they run, through Boost's own
// breadth_first_visit, but keeps the property maps, resets only what was touched, and stops by
// letting the queue say that it is empty.
#pragma once

#include <boost/graph/astar_search.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "navbench/algorithms/boost/heap_keys.hpp"
#include "navbench/algorithms/boost/search_monitor.hpp"
#include "navbench/core/compiler.hpp"

namespace navbench::detail {

/// A quarter the size of Boost's default.
enum class VertexColour : std::uint8_t { white, gray, black };

}  // namespace navbench::detail

template <>
struct boost::color_traits<navbench::detail::VertexColour> {
  using VertexColour = navbench::detail::VertexColour;
  static VertexColour white() { return VertexColour::white; }
  static VertexColour gray() { return VertexColour::gray; }
  static VertexColour black() { return VertexColour::black; }
};

namespace navbench::detail {

/// `View` is a StoredGraphView, or has the same members.
template <class View, class Cost, class Keys = DeepestFirst<Cost>>
class ExpertSearch {
 public:
  using Vertex = typename View::Vertex;

  explicit ExpertSearch(View view, Keys keys = {}) : view_(std::move(view)), keys_(keys) {
    make_room();
  }

  const View& view() const { return view_; }
  Cost cost(Vertex vertex) const { return cost_[vertex]; }
  Vertex parent(Vertex vertex) const { return parent_[vertex]; }

  template <class Heuristic>
  void astar(Vertex start, Heuristic heuristic, bool reopens, SearchMonitor<Vertex>& monitor) {
    begin(start, /*has_costs=*/true);
    key_[start] = keys_.key(0, heuristic(start));
    Heap<Key> heap(column(key_), column(heap_place_));
    const auto estimate = [heuristic](Vertex vertex) { return Estimate{heuristic(vertex)}; };
    const boost::detail::astar_bfs_visitor visitor(
        estimate, Relaxations{{}, this, &monitor}, heap, column(parent_), column(key_),
        column(cost_), view_.weights(), column(colour_), Combine{keys_}, Less(), Key{});
    visit(start, heap, monitor,
          Reopening<std::remove_const_t<decltype(visitor)>>{visitor, reopens});
  }

  void dijkstra(Vertex start, SearchMonitor<Vertex>& monitor) {
    begin(start, /*has_costs=*/true);
    Heap<Cost> heap(column(cost_), column(heap_place_));
    visit(start, heap, monitor,
          boost::detail::dijkstra_bfs_visitor(Relaxations{{}, this, &monitor}, heap,
                                              view_.weights(), column(parent_), column(cost_),
                                              std::plus<Cost>(), std::less<Cost>(), Cost{0}));
  }

  void bfs(Vertex start, SearchMonitor<Vertex>& monitor) {
    begin(start, /*has_costs=*/false);
    TouchedQueue queue{&touched_};
    visit(start, queue, monitor, TreeEdges{{}, this, &monitor});
  }

  /// Clears what the last search touched. The next search would, but be charged the time.
  void reset() {
    for (const Vertex vertex : touched_) colour_[vertex] = VertexColour::white;
    if (has_costs_) {
      for (const Vertex vertex : touched_) cost_[vertex] = unreached;
    }
    touched_.clear();
  }

  std::size_t bytes() const {
    return colour_.size() *
               (sizeof(VertexColour) + sizeof(Cost) + sizeof(Key) + 2 * sizeof(Vertex)) +
           touched_.capacity() * sizeof(Vertex) + view_.scratch_bytes();
  }

 private:
  using Key = typename Keys::Key;
  /// Whether the view works out, for each search, how large a cost may be.
  static constexpr bool has_range = requires { &View::check_cost; };
  static constexpr Cost unreached = std::numeric_limits<Cost>::max();

  /// A flat property map that stays valid when its vector grows.
  template <class T>
  struct Column : boost::put_get_helper<T&, Column<T>> {
    using key_type = Vertex;
    using value_type = T;
    using reference = T&;
    using category = boost::lvalue_property_map_tag;

    std::vector<T>* values;
    T& operator[](Vertex vertex) const { return (*values)[vertex]; }
  };
  template <class T>
  static Column<T> column(std::vector<T>& values) {
    return {{}, &values};
  }

  template <class By>
  using Heap = boost::d_ary_heap_indirect<Vertex, 4, Column<Vertex>, Column<By>, std::less<>>;

  struct Estimate {
    Cost h;
  };
  /// Adds a weight to a cost, or makes a key of a cost and an estimate.
  struct Combine {
    Keys keys;

    Cost operator()(Cost g, Cost weight) const { return g + weight; }
    Key operator()(Cost g, Estimate estimate) const { return keys.key(g, estimate.h); }
  };
  /// Boost also holds each weight against a key of zero, and none is negative.
  struct Less {
    bool operator()(const auto& a, const auto& b) const {
      if constexpr (std::is_same_v<decltype(a), decltype(b)>) return a < b;
      return false;
    }
  };

  /// Boost's visitor reopens a closed vertex here.
  template <class Visitor>
  struct Reopening : Visitor {
    bool reopens;

    void black_target(const auto& edge, const auto& graph) {
      if (reopens) Visitor::black_target(edge, graph);
    }
  };

  /// BFS queues each vertex once, so the list of touched vertices is its queue.
  struct TouchedQueue {
    std::vector<Vertex>* touched;
    std::size_t head = 0;

    void push(Vertex vertex) { touched->push_back(vertex); }
    bool empty() const { return head == touched->size(); }
    Vertex top() const { return (*touched)[head]; }
    void pop() { ++head; }
  };

  /// Shows Boost an empty queue once the goal is on top or the budget is spent.
  template <class Queue>
  struct Gate {
    ExpertSearch* search;
    Queue* queue;
    SearchMonitor<Vertex>* monitor;

    bool empty() const {
      if (queue->empty()) return true;
      if constexpr (has_range) search->view_.check_cost(search->cost_[queue->top()]);
      return !monitor->may_expand(queue->top());
    }
    Vertex top() const { return queue->top(); }
    void push(Vertex vertex) { queue->push(vertex); }
    void pop() {
      queue->pop();
      search->make_room();
    }
  };

  struct Relaxations : boost::default_astar_visitor {
    ExpertSearch* search;
    SearchMonitor<Vertex>* monitor;

    void discover_vertex(Vertex vertex, const auto& /*graph*/) const {
      search->touched_.push_back(vertex);
    }
    void edge_relaxed(const auto& edge, const auto& graph) const {
      monitor->generated(target(edge, graph));
    }
  };

  struct TreeEdges : boost::default_bfs_visitor {
    ExpertSearch* search;
    SearchMonitor<Vertex>* monitor;

    void tree_edge(const auto& edge, const auto& graph) const {
      search->parent_[target(edge, graph)] = source(edge, graph);
      monitor->generated(target(edge, graph));
    }
  };

  void make_room() {
    if (view_.vertex_bound() <= colour_.size()) [[likely]]
      return;
    const std::size_t count = std::max(view_.vertex_bound(), 2 * colour_.size());
    colour_.resize(count, VertexColour::white);
    cost_.resize(count, unreached);
    key_.resize(count);
    parent_.resize(count);
    heap_place_.resize(count);
  }

  void begin(Vertex start, bool has_costs) {
    reset();
    make_room();
    if constexpr (has_range) keys_ = view_.keys();
    has_costs_ = has_costs;
    if (has_costs) cost_[start] = 0;
    parent_[start] = start;
  }

  /// Flattened as our loops are, or its speed would depend on what else is in its unit.
  template <class Queue, class Visitor>
  NAVBENCH_NOINLINE NAVBENCH_FLATTEN void visit(Vertex start, Queue& queue,
                                                SearchMonitor<Vertex>& monitor, Visitor visitor) {
    monitor.generated(start);
    Gate<Queue> gate{this, &queue, &monitor};
    boost::breadth_first_visit(view_.graph(), start, gate, visitor, column(colour_));
  }

  View view_;
  Keys keys_;
  std::vector<VertexColour> colour_;
  std::vector<Cost> cost_;
  std::vector<Key> key_;
  std::vector<Vertex> parent_;
  std::vector<Vertex> heap_place_;
  std::vector<Vertex> touched_;
  bool has_costs_ = false;
};

}  // namespace navbench::detail
