#include "navbench/algorithms/subgoal_ch/label_searcher.hpp"

#include <algorithm>

#include "navbench/core/compiler.hpp"
#include "navbench/domain/cells/grid_path.hpp"
#include "navbench/planner/slicer.hpp"

namespace navbench::detail {
namespace {

using Node = Hierarchy::Node;
using LabelEntry = SubgoalLabels::Entry;
using Kind = TraceEvent::Kind;
constexpr LabelEntry no_entry = UINT64_MAX;

/// The label of a subgoal next to an end.
struct HubLabel {
  std::span<const LabelEntry> entries;
  Node node;
  /// From that end.
  std::uint32_t cost;
};

struct Meeting {
  LabelEntry up = no_entry;
  LabelEntry down = no_entry;
};

/// `to_hub` is `unreached` throughout, before and after.
NAVBENCH_CLONED Meeting meet(std::span<const HubLabel> ups, std::span<const HubLabel> downs,
                             SubgoalLabels::Format format, LabelEntry* to_hub) {
  for (const HubLabel& label : ups) {
    const LabelEntry join = format.entry(label.cost, 0, 0);
    for (const LabelEntry entry : label.entries) {
      LabelEntry& least = to_hub[format.hub(entry)];
      least = std::min(least, entry + join);
    }
  }
  Meeting best;
  auto best_cost = static_cast<std::int64_t>(format.distance(no_entry));
  for (const HubLabel& label : downs) {
    std::int64_t to_beat = best_cost - label.cost;
    for (const LabelEntry entry : label.entries) {
      const LabelEntry up = to_hub[format.hub(entry)];
      const auto cost = static_cast<std::int64_t>(format.distance(up) + format.distance(entry));
      // An unreached hub is as far as `best_cost` began.
      if (cost < to_beat) [[unlikely]] {
        to_beat = cost;
        best = {up, entry};
      }
    }
    best_cost = to_beat + label.cost;
  }
  for (const HubLabel& label : ups) {
    for (const LabelEntry entry : label.entries) to_hub[format.hub(entry)] = no_entry;
  }
  return best;
}

class LabelSearcher final : public Searcher {
 public:
  LabelSearcher(const Subgoals& subgoals, const LabelIndex& index)
      : subgoals_(subgoals), index_(index), to_hub_(index.spots.size(), no_entry) {}

  NAVBENCH_FLATTEN Result search(Query query, const Control& control) override {
    Result result{.status = Status::found, .expanded = 0, .generated = 0};
    index_.joins.prefetch_tile(query.start);
    index_.joins.prefetch_tile(query.goal);
    if (subgoals_.is_open_route(query.start, query.goal)) {
      set_path_of_jumps(result, std::array{query.goal, query.start});
      return result;
    }
    join(query.start, ups_);
    join(query.goal, downs_);
    if (!count(query, control, result)) return result;
    const auto [up, down] = meet(ups_, downs_, index_.labels.format, to_hub_.data());
    if (up == no_entry) {
      result.status = Status::no_path;
      return result;
    }
    const auto add = [this](Node node) { nodes_.push_back(node); };
    nodes_.clear();
    index_.labels.walk(up, add);
    add(index_.labels.hub_node(up));
    const auto risen = std::ssize(nodes_);
    index_.labels.walk(down, add);
    std::reverse(nodes_.begin() + risen, nodes_.end());
    writer_.write(result, query, nodes_, index_.spots.data());
    return result;
  }

  std::size_t scratch_bytes() const override {
    return to_hub_.size() * sizeof(LabelEntry) +
           (ups_.capacity() + downs_.capacity()) * sizeof(HubLabel) +
           (flanks_.capacity() + nodes_.capacity()) * sizeof(Node) + writer_.bytes();
  }

 private:
  void join(Cell end, std::vector<HubLabel>& labels) {
    const auto flanks = index_.joins.list(subgoals_, end, flanks_);
    labels.resize(flanks.size());
    std::ranges::transform(flanks, labels.begin(), [&](Flank flank) {
      const Node node = node_of(flank);
      return HubLabel{index_.labels.label(flank), node,
                      octile_cost(GridSpot::of(end), index_.spots[node])};
    });
    for (const HubLabel& label : labels) {
      for (std::size_t i = 0; i < label.entries.size() + 7; i += cache_line / sizeof(LabelEntry))
        prefetch(label.entries.data(), i);
    }
  }

  /// Each end and each label is an expansion. False if the budget does not allow them all.
  bool count(Query query, const Control& control, Result& result) const {
    const std::uint64_t wanted = 2 + ups_.size() + downs_.size();
    Slicer slicer(control);
    for (std::uint64_t& allowed = *result.expanded; allowed < wanted;) {
      const std::uint64_t more = slicer.next();
      if (more == 0) {
        result.status = slicer.stop_status();
        break;
      }
      allowed = std::min(wanted, allowed + more);
    }
    result.generated = wanted;
    if (control.trace != nullptr) {
      std::uint64_t left = *result.expanded;
      record(query.start, ups_, left, *control.trace);
      record(query.goal, downs_, left, *control.trace);
    }
    return result.expanded == wanted;
  }

  void record(Cell end, std::span<const HubLabel> labels, std::uint64_t& left, Trace& trace) const {
    const auto visit = [&](Cell cell, std::uint32_t cost) {
      const double g = static_cast<double>(cost) / Route::straight_cost;
      trace.push_back({Kind::generate, centre_of(cell), centre_of(end), g, g});
      if (left == 0) return;
      --left;
      trace.push_back({Kind::expand, centre_of(cell), centre_of(cell), g, g});
    };
    visit(end, 0);
    for (const HubLabel& label : labels) visit(index_.spots[label.node].cell(), label.cost);
  }

  const Subgoals& subgoals_;
  const LabelIndex& index_;
  /// By hub, the best entry from the start, with its join.
  std::vector<LabelEntry> to_hub_;
  std::vector<Flank> flanks_;
  std::vector<HubLabel> ups_;
  std::vector<HubLabel> downs_;
  std::vector<Node> nodes_;
  PathWriter writer_;
};

}  // namespace

std::unique_ptr<Searcher> make_label_searcher(const Subgoals& subgoals, const LabelIndex& index) {
  return std::make_unique<LabelSearcher>(subgoals, index);
}

}  // namespace navbench::detail
