// A binary heap by a real key, with no rule for ties, which real lengths seldom have.
#pragma once

#include <cstddef>
#include <vector>

namespace navbench::detail::any_angle {

template <class Entry>
class MinHeap {
 public:
  void clear() { slots_.clear(); }
  bool empty() const { return slots_.empty(); }
  const Entry& top() const { return slots_.front().entry; }
  double top_key() const { return slots_.front().key; }

  void push(double key, Entry entry) {
    slots_.emplace_back();
    raise(slots_.size() - 1, {key, entry});
  }

  /// The hole sinks to a leaf with no branch on the keys, and the last slot rises from there.
  void pop() {
    const std::size_t last = slots_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(slots_[child + 1].key < slots_[child].key);
      slots_[hole] = slots_[child];
      hole = child;
    }
    raise(hole, slots_[last]);
    slots_.pop_back();
  }

  std::size_t bytes() const { return slots_.capacity() * sizeof(Slot); }

 private:
  struct Slot {
    double key;
    Entry entry;
  };

  void raise(std::size_t hole, Slot slot) {
    for (; hole > 0 && slot.key <= slots_[(hole - 1) / 2].key; hole = (hole - 1) / 2)
      slots_[hole] = slots_[(hole - 1) / 2];
    slots_[hole] = slot;
  }

  std::vector<Slot> slots_;
};

}  // namespace navbench::detail::any_angle
