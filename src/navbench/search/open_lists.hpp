// The plain open lists. They take any cost type, and their top is exactly the least key.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "navbench/core/compiler.hpp"

namespace navbench::detail {

template <class Entry, class Cost>
struct Keyed {
  Cost key;
  Cost g;
  Entry entry;

  /// Whether this leaves the list after `other`. Ties go to the larger g, which is nearer the goal.
  bool operator<(const Keyed& other) const {
    return key != other.key ? key > other.key : g < other.g;
  }
};

template <class Entry, class Cost>
class BinaryHeap {
 public:
  BinaryHeap& cursor() { return *this; }
  void reset(Cost /*first_key*/) { entries_.clear(); }
  void push(Entry entry, Cost key, Cost g) {
    entries_.push_back({key, g, entry});
    std::push_heap(entries_.begin(), entries_.end());
  }
  bool empty() const { return entries_.empty(); }
  Entry top() const { return entries_.front().entry; }
  void pop() {
    std::pop_heap(entries_.begin(), entries_.end());
    entries_.pop_back();
  }
  std::size_t bytes() const { return entries_.capacity() * sizeof(Keyed<Entry, Cost>); }

 private:
  std::vector<Keyed<Entry, Cost>> entries_;
};

/// An unsorted list that is scanned for its minimum, as many games start out.
template <class Entry, class Cost>
class ScannedList {
 public:
  ScannedList& cursor() { return *this; }
  void reset(Cost /*first_key*/) { entries_.clear(); }
  void push(Entry entry, Cost key, Cost g) { entries_.push_back({key, g, entry}); }
  bool empty() const { return entries_.empty(); }
  Entry top() {
    best_ = std::max_element(entries_.begin(), entries_.end()) - entries_.begin();
    return entries_[best_].entry;
  }
  /// Removes the entry that `top` found.
  void pop() {
    entries_[best_] = entries_.back();
    entries_.pop_back();
  }
  std::size_t bytes() const { return entries_.capacity() * sizeof(Keyed<Entry, Cost>); }

 private:
  std::vector<Keyed<Entry, Cost>> entries_;
  std::size_t best_ = 0;
};

/// First in, first out, which is the order of keys when every step costs the same.
template <class Entry>
class Fifo {
 public:
  Fifo& cursor() { return *this; }
  void reset(auto /*first_key*/) { head_ = tail_ = 0; }
  void push(Entry entry, auto /*key*/, auto /*g*/) {
    if (tail_ == capacity_) [[unlikely]]
      make_room();
    entries_[tail_++] = entry;
  }
  bool empty() const { return head_ == tail_; }
  Entry top() const { return entries_[head_]; }
  void pop() { ++head_; }
  std::size_t bytes() const { return capacity_ * sizeof(Entry); }

 private:
  /// Slides the waiting entries to the front, so that memory follows the frontier and not the area.
  NAVBENCH_NOINLINE void make_room() {
    constexpr std::size_t slack = 1024;
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(head_));
    tail_ -= head_;
    head_ = 0;
    capacity_ = std::max(capacity_, 3 * tail_ + slack);
    entries_.resize(capacity_);
  }

  std::vector<Entry> entries_;
  std::size_t capacity_ = 0;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
};

}  // namespace navbench::detail
