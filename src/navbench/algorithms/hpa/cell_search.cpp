#include "navbench/algorithms/hpa/cell_search.hpp"

#include <bit>
#include <utility>

#include "navbench/core/boxes.hpp"
#include "navbench/core/compiler.hpp"

namespace navbench::detail::hpa {

CellSearch::CellSearch(const Ground& ground)
    : ground_(&ground), costs_(ground.node_count()), links_(ground.node_count()) {}

void CellSearch::seek(std::span<const Box> boxes, Cell start, Target target, double usual_step,
                      Tally& tally) {
  fill(0);
  boxes_.assign(boxes.begin(), boxes.end());
  fill(unreached);
  target_ = target;
  start_ = ground_->node(start);
  costs_[start_] = 0;
  links_[start_] = 0;
  batch_size_ = done_ = improved_count_ = 0;
  // Narrower buckets make the loops short, and wider ones expand many cells twice.
  open_.reset(0, 4 * usual_step);
  open_.push({0, start_});
  ++tally.generated;
  if (tally.trace != nullptr) record(TraceEvent::Kind::generate, start_, start_, tally);
}

bool CellSearch::advance(Tally& tally) {
  do {
    const std::size_t count =
        std::min<std::uint64_t>(batch_size_ - done_, tally.limit - tally.expanded);
    const auto nodes = std::span(batch_).subspan(done_, count);
    if (tally.trace != nullptr) {
      for (const Node node : nodes) record(TraceEvent::Kind::expand, node, node, tally);
    }
    ground_->has_tolls() ? expand<true>(nodes) : expand<false>(nodes);
    tally.expanded += count;
    done_ += count;
    if (done_ < batch_size_) return false;
    queue_improved(tally);
  } while (take_batch());
  return true;
}

void CellSearch::fill(double cost) {
  for (const Box box : boxes_) {
    for (int y = box.low.y; y <= box.high.y; ++y) {
      std::fill_n(&costs_[ground_->node({box.low.x, y})], extent_of(box).width, cost);
    }
  }
}

bool CellSearch::take_batch() {
  batch_size_ = done_ = 0;
  if (has_target()) target_.bound = std::min(target_.bound, cost_to(target_.goal));
  if (!open_.take_lowest(target_.bound, bucket_)) return false;
  if (batch_.size() < bucket_.size()) {
    batch_.resize(bucket_.size());
    improved_.resize(bucket_.size() * Compass::moves);
  }
  const Target target = target_;
  const Ground& ground = *ground_;
  std::uint8_t* links = links_.data();
  Node* next = batch_.data();
  for (const Entry entry : bucket_) {
    const Node node = entry.node;
    bool is_wanted = (links[node] & closed) == 0;
    if (has_target()) {
      const double rest = target.least_factor * ground.span(target.goal - ground.cell(node));
      is_wanted &= costs_[node] + rest < target.bound;
    }
    links[node] |= closed;
    *next = node;
    next += int{is_wanted};
  }
  batch_size_ = next - batch_.data();
  return true;
}

template <bool has_tolls>
void CellSearch::expand(std::span<const Node> nodes) {
  const Ground& ground = *ground_;
  double* costs = costs_.data();
  Step* improved = improved_.data() + improved_count_;
  for (const Node node : nodes) {
    const double here = costs[node];
    const unsigned moves = ground.moves(node);
    NAVBENCH_UNROLL_8
    for (unsigned move = 0; move < Compass::moves; ++move) {
      constexpr std::array<double, 2> barred{unreached, 0};
      const Node next = ground.after(node, move);
      const double step = has_tolls ? ground.price(node, move) : ground.walk(node, move);
      const double cost = here + step + barred[moves >> move & 1U];
      const double known = costs[next];
      costs[next] = cost < known ? cost : known;
      *improved = {next, move};
      // The bits of costs are in the same order, and GCC would make one branch of two like tests.
      improved += int{std::bit_cast<std::uint64_t>(cost) < std::bit_cast<std::uint64_t>(known)};
    }
  }
  improved_count_ = improved - improved_.data();
}

void CellSearch::queue_improved(Tally& tally) {
  const auto steps = std::span(improved_).first(std::exchange(improved_count_, 0));
  for (const auto [to, move] : steps) {
    links_[to] = static_cast<std::uint8_t>(move);
    open_.push({costs_[to], to});
  }
  tally.generated += steps.size();
  if (tally.trace == nullptr) return;
  for (const auto [to, move] : steps)
    record(TraceEvent::Kind::generate, to, ground_->before(to, move), tally);
}

void CellSearch::record(TraceEvent::Kind kind, Node node, Node parent, const Tally& tally) const {
  tally.record(kind, ground_->cell(node), ground_->cell(parent), costs_[node], costs_[node]);
}

std::size_t CellSearch::bytes() const {
  return costs_.size() * sizeof(double) + links_.size() + boxes_.capacity() * sizeof(Box) +
         open_.bytes() + bucket_.capacity() * sizeof(Entry) + batch_.capacity() * sizeof(Node) +
         improved_.capacity() * sizeof(Step);
}

}  // namespace navbench::detail::hpa
