// WallLoops' answer for many boxes, in a time that does not depend on their sides.
//
// A box need not visit its whole border. A loop that it closes lies beside one tree, so only trees
// whose bounds come near a waypoint matter. Their walls are listed along each row and column, and a
// box jumps from one wall on its border to the next that could tell it something new.
#pragma once

#include <vector>

#include "navbench/towers/wall_loops.hpp"

namespace navbench::detail {

class WallLines {
 public:
  /// The walls must outlive it, and stay as they are.
  explicit WallLines(const WallLoops& walls);

  /// See WallLoops.
  WallLoops::Legs parted_by(std::span<const Box> boxes, Cell shared);

 private:
  /// Walls side by side that are alike: of one tree and parity, with no waypoint level with them.
  struct Run {
    int first;
    int last;
    /// The place in its line of the next run that is not alike.
    std::uint32_t next_other;
  };
  struct Line {
    std::vector<Run> runs;
    WallLoops::Ancestor last_tree;
    int last_zone = 0;
  };

  /// By root, whether a loop along that tree could have a waypoint inside it.
  std::vector<bool> trees_that_matter() const;
  template <class Visit>
  static void for_each_other(const Line& line, int first, int last, Visit visit);

  const WallLoops* walls_;
  /// By y + 1, and by x + 1.
  std::vector<Line> rows_;
  std::vector<Line> columns_;
  std::vector<WallLoops::Ancestor> met_;
};

}  // namespace navbench::detail
