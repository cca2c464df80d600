// An open list for real keys of any range: a ring of unsorted buckets (Dial, 1969), and a heap for
// the keys beyond it.
//
// Unlike a CalendarQueue it hands out a whole bucket at a time, unsorted. A search must therefore
// reopen nodes, and go on until the buckets have reached the cost of its best path.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

namespace navbench::detail::hpa {

/// An Entry has a `double key`.
template <class Entry>
class KeyRing {
 public:
  /// Each bucket will cover `width` keys.
  void reset(double first_key, double width) {
    for (; used_ != 0; used_ &= used_ - 1) bucket(std::countr_zero(used_)).clear();
    far_.clear();
    floor_ = first_key;
    width_ = width;
    per_key_ = 1 / width;
  }

  void push(Entry entry) {
    const double place = place_of(entry);
    if (place >= size) [[unlikely]] {
      far_.push_back(entry);
      std::ranges::push_heap(far_, std::greater(), &Entry::key);
      return;
    }
    const int ahead = static_cast<int>(std::max(place, 0.0));
    bucket(ahead).push_back(entry);
    used_ |= std::uint64_t{1} << ahead;
  }

  /// Moves the lowest bucket's entries to `batch`. False if no key can be below `bound`.
  bool take_lowest(double bound, std::vector<Entry>& batch) {
    batch.clear();
    if (!turn() || floor_ >= bound) return false;
    batch.swap(bucket(0));
    used_ ^= 1U;
    return true;
  }

  std::size_t bytes() const {
    std::size_t entries = far_.capacity();
    for (const auto& one : ring_) entries += one.capacity();
    return entries * sizeof(Entry);
  }

 private:
  static constexpr unsigned size = 64;

  std::vector<Entry>& bucket(unsigned ahead) { return ring_[(lowest_ + ahead) % size]; }
  double place_of(const Entry& entry) const { return (entry.key - floor_) * per_key_; }

  /// Moves on to the first bucket that holds anything. False if there is none.
  bool turn() {
    if (used_ != 0) {
      const int ahead = std::countr_zero(used_);
      used_ >>= ahead;
      lowest_ += ahead;
      floor_ += ahead * width_;
    } else if (far_.empty()) {
      return false;
    } else {
      floor_ = far_.front().key;
    }
    while (!far_.empty() && place_of(far_.front()) < size) {
      push(far_.front());
      std::ranges::pop_heap(far_, std::greater(), &Entry::key);
      far_.pop_back();
    }
    return true;
  }

  std::array<std::vector<Entry>, size> ring_;
  std::vector<Entry> far_;
  /// A bit for each bucket that holds anything, from the lowest.
  std::uint64_t used_ = 0;
  unsigned lowest_ = 0;
  /// Where the lowest bucket begins.
  double floor_ = 0;
  double width_ = 1;
  double per_key_ = 1;
};

}  // namespace navbench::detail::hpa
