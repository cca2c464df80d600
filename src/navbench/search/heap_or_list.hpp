// A BinaryHeap or a ScannedList, chosen at run time, so that one copy of a loop serves both. The
// choice is a branch that always goes the same way, beside the many that either list takes.
#pragma once

#include <cstddef>

#include "navbench/core/compiler.hpp"
#include "navbench/search/open_lists.hpp"

namespace navbench::detail {

template <class Entry, class Cost>
class HeapOrList {
 public:
  explicit HeapOrList(bool is_heap) : is_heap_(is_heap) {}

  HeapOrList& cursor() { return *this; }
  void reset(Cost first_key) { is_heap_ ? heap_.reset(first_key) : list_.reset(first_key); }
  void push(Entry entry, Cost key, Cost g) {
    is_heap_ ? heap_.push(entry, key, g) : list_.push(entry, key, g);
  }
  bool empty() const { return is_heap_ ? heap_.empty() : list_.empty(); }
  Entry top() { return is_heap_ ? heap_.top() : scan(); }
  void pop() { is_heap_ ? heap_.pop() : list_.pop(); }
  std::size_t bytes() const { return heap_.bytes() + list_.bytes(); }

 private:
  /// Apart from the loop, the scan has all the registers to itself.
  NAVBENCH_NOINLINE Entry scan() { return list_.top(); }

  bool is_heap_;
  BinaryHeap<Entry, Cost> heap_;
  ScannedList<Entry, Cost> list_;
};

}  // namespace navbench::detail
