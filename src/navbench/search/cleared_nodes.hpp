// Node records for searches whose costs have no small bound, so that a falling origin would soon
// run out. Each search starts by clearing the blocks that the last one touched.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "navbench/core/prefetch.hpp"

namespace navbench::detail {

/// A record for each of the nodes 0 to `count` - 1, which starts as `Record{}`.
template <class Record>
class ClearedNodes {
 public:
  explicit ClearedNodes(std::size_t count)
      : marks_(count / block + 1), records_(marks_.size() * block) {}

  std::int64_t reset() {
    for (std::size_t at = 0; (at = next_touched(at)) < marks_.size();) {
      for (; at < marks_.size() && marks_[at] == Mark::touched; ++at) {
        marks_[at] = Mark::clean;
        std::fill_n(&records_[at * block], block, Record{});
      }
    }
    return 0;
  }
  Record& operator[](std::size_t node) {
    marks_[node / block] = Mark::touched;
    return records_[node];
  }
  /// Reading leaves no mark.
  Record operator[](std::size_t node) const { return records_[node]; }
  void prefetch(std::size_t node) const { detail::prefetch(records_.data(), node); }
  std::size_t bytes() const { return marks_.size() + records_.size() * sizeof(Record); }

 private:
  static constexpr std::size_t block = 32;
  /// A store to a plain byte might change anything, so the loop would read its state again.
  enum class Mark : std::uint8_t { clean, touched };

  std::size_t next_touched(std::size_t from) const {
    const void* found = std::memchr(marks_.data() + from, 1, marks_.size() - from);
    return found == nullptr ? marks_.size() : static_cast<const Mark*>(found) - marks_.data();
  }

  std::vector<Mark> marks_;
  std::vector<Record> records_;
};

}  // namespace navbench::detail
