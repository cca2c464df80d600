#include "navbench/world/live_islands.hpp"

#include <algorithm>
#include <numeric>

namespace navbench::detail {

LiveIslands::LiveIslands(const Islands& labelled)
    : extent_(labelled.extent_),
      reach_(labelled.reach_),
      rows_(labelled.first_run_.size() - 1),
      run_count_(labelled.runs_.size()),
      cells_(labelled.sizes()) {
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    rows_[i].reserve(labelled.first_run_[i + 1] - labelled.first_run_[i]);
    for (Id run = labelled.first_run_[i]; run < labelled.first_run_[i + 1]; ++run) {
      rows_[i].push_back(
          {labelled.runs_[run].begin, labelled.runs_[run].end, labelled.labels_[run]});
    }
  }
}

std::optional<LiveIslands::Id> LiveIslands::id(Cell cell) const {
  if (!extent_.contains(cell)) return std::nullopt;
  const auto& runs = rows_[row_index(cell.y, cell.z)];
  const auto run = std::ranges::upper_bound(runs, cell.x, {}, &Run::end);
  if (run == runs.end() || run->begin > cell.x) return std::nullopt;
  return run->island;
}

std::size_t LiveIslands::bytes() const {
  return rows_.size() * sizeof(std::vector<Run>) + run_count_ * sizeof(Run) +
         cells_.size() * sizeof(std::uint64_t);
}

/// Those that have a cell in `box`, whose rows are on the map.
template <class Visit>
void LiveIslands::for_each_run(Box box, Visit visit) {
  for (int z = box.low.z; z <= box.high.z; ++z) {
    for (int y = box.low.y; y <= box.high.y; ++y) {
      auto& runs = row(y, z);
      for (auto run = std::ranges::upper_bound(runs, box.low.x, {}, &Run::end);
           run != runs.end() && run->begin <= box.high.x; ++run) {
        visit(Place{&*run, y, z});
      }
    }
  }
}

/// The runs in other rows that one move reaches.
template <class Visit>
void LiveIslands::for_each_neighbour(Place place, Visit visit) {
  const int first = place.run->begin - reach_;
  const int last = place.run->end - 1 + reach_;
  for (int z = std::max(place.z - 1, 0); z <= std::min(place.z + 1, extent_.depth - 1); ++z) {
    for (int y = std::max(place.y - 1, 0); y <= std::min(place.y + 1, extent_.height - 1); ++y) {
      const int axes = (y != place.y ? 1 : 0) + (z != place.z ? 1 : 0);
      if (axes > 0 && axes <= 1 + reach_) for_each_run({{first, y, z}, {last, y, z}}, visit);
    }
  }
}

void LiveIslands::update(const World& world, const Terrain& terrain, Changes changes) {
  // Calls `change(first cell, end)` for each stretch of a row that has become free, or blocked.
  const auto for_each_stretch = [&](Box box, bool free, auto change) {
    const auto has_turned = [&](Cell cell) {
      return world.is_free(cell, terrain) == free && id(cell).has_value() != free;
    };
    for_each_cell({box.low, {box.low.x, box.high.y, box.high.z}}, [&](Cell at) {
      for (; at.x <= box.high.x; ++at.x) {
        const Cell first = at;
        while (at.x <= box.high.x && has_turned(at)) ++at.x;
        if (at.x > first.x) change(first, at.x);
      }
    });
  };
  // Freeing comes first, so that a gap that has only moved never splits an island.
  for_each_change(changes, extent_, 0, [&](Box box) {
    for_each_stretch(box, /*free=*/true, [&](Cell first, int end) { free_cells(first, end); });
  });
  for_each_change(changes, extent_, 0, [&](Box box) {
    bool has_blocked = false;
    for_each_stretch(box, /*free=*/false, [&](Cell first, int end) {
      block_cells(first, end);
      has_blocked = true;
    });
    if (has_blocked) for_each_change({&box, 1}, extent_, 1, [&](Box near) { find_splits(near); });
  });
}

void LiveIslands::free_cells(Cell first, int end) {
  Run added{first.x, end, 0};
  std::vector<Place> touched;
  const auto touch = [&](Place place) { touched.push_back(place); };
  for_each_run({first - Cell{1}, {end, first.y, first.z}}, touch);
  for_each_neighbour({&added, first.y, first.z}, touch);
  added.island =
      touched.empty() ? new_island() : std::ranges::max(touched, {}, [this](Place place) {
                                         return cells_[place.run->island];
                                       }).run->island;
  for (const Place place : touched) relabel(place, added.island);
  cells_[added.island] += end - first.x;

  auto& runs = row(first.y, first.z);
  const auto from = std::ranges::lower_bound(runs, added.begin, {}, &Run::end);
  const auto to = std::ranges::upper_bound(runs, added.end, {}, &Run::begin);
  if (from != to) {
    added.begin = std::min(added.begin, from->begin);
    added.end = std::max(added.end, std::prev(to)->end);
  }
  run_count_ = run_count_ + 1 - (to - from);
  runs.insert(runs.erase(from, to), added);
}

/// The cells lie in one run.
void LiveIslands::block_cells(Cell first, int end) {
  auto& runs = row(first.y, first.z);
  const auto run = std::ranges::upper_bound(runs, first.x, {}, &Run::end);
  const Run whole = *run;
  take_cells(whole.island, end - first.x);
  run_count_ -= runs.size();
  auto place = runs.erase(run);
  if (end < whole.end) place = runs.insert(place, {end, whole.end, whole.island});
  if (whole.begin < first.x) runs.insert(place, {whole.begin, first.x, whole.island});
  run_count_ += runs.size();
}

/// Moves the whole island of `from` to another.
void LiveIslands::relabel(Place from, Id island) {
  std::vector<Place> waiting;
  const auto reach = [&](Place place) {
    if (place.run->island == island) return;
    move(*place.run, island);
    waiting.push_back(place);
  };
  for (reach(from); !waiting.empty();) {
    const Place place = waiting.back();
    waiting.pop_back();
    for_each_neighbour(place, reach);
  }
}

/// Any path that a newly blocked cell has cut went in and out by runs that reach into `around`.
void LiveIslands::find_splits(Box around) {
  std::vector<Place> places;
  for_each_run(around, [&](Place place) { places.push_back(place); });
  const auto island_of = [](Place place) { return place.run->island; };
  std::ranges::sort(places, {}, island_of);
  for (auto first = places.begin(); first != places.end();) {
    const auto last = std::find_if(
        first, places.end(), [&](Place place) { return island_of(place) != island_of(*first); });
    split({first, last});
    first = last;
  }
}

/// Gives a new label to each part of an island but one. `reached` has a run of every part.
void LiveIslands::split(std::vector<Place> reached) {
  // Searches that meet become one, by union-find. A root knows how many runs it has yet to expand.
  std::vector<std::uint32_t> parents(reached.size());
  std::iota(parents.begin(), parents.end(), 0);
  std::vector<std::size_t> waiting(reached.size(), 1);
  const auto root_of = [&](const Run& run) {
    std::uint32_t search = run.search;
    while (parents[search] != search) search = parents[search] = parents[parents[search]];
    return search;
  };
  for (const std::uint32_t search : parents) reached[search].run->search = search;

  for (std::size_t next = 0, running = reached.size(); running > 1; ++next) {
    const std::uint32_t root = root_of(*reached[next].run);
    for_each_neighbour(reached[next], [&](Place place) {
      if (place.run->search == unvisited) {
        place.run->search = root;
        ++waiting[root];
        reached.push_back(place);
      } else if (const std::uint32_t other = root_of(*place.run); other != root) {
        parents[other] = root;
        waiting[root] += waiting[other];
        --running;
      }
    });
    if (--waiting[root] == 0) --running;
  }

  std::vector<std::optional<Id>> islands(parents.size());
  for (const Place place : reached) {
    const std::uint32_t root = root_of(*place.run);
    place.run->search = unvisited;
    if (waiting[root] > 0) continue;
    if (!islands[root]) islands[root] = new_island();
    move(*place.run, *islands[root]);
  }
}

LiveIslands::Id LiveIslands::new_island() {
  if (vacant_.empty()) {
    cells_.push_back(0);
    return static_cast<Id>(cells_.size() - 1);
  }
  const Id island = vacant_.back();
  vacant_.pop_back();
  return island;
}

void LiveIslands::take_cells(Id island, int count) {
  cells_[island] -= count;
  if (cells_[island] == 0) vacant_.push_back(island);
}

void LiveIslands::move(Run& run, Id island) {
  take_cells(run.island, run.end - run.begin);
  cells_[island] += run.end - run.begin;
  run.island = island;
}

}  // namespace navbench::detail
