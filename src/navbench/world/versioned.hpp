// One version of an index that searches read as flat arrays.
//
// Such arrays cannot share their parts, and a version must not change while it is searched. So a
// version that nobody needs any more leaves its arrays on a shelf, and a new one takes them and
// edits them where the two differ. Only when the shelf is bare is the whole copied, so there are
// never more copies than versions in use at one time, and the shelf's.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "navbench/world/changes.hpp"

namespace navbench::detail {

/// The last few steps that led to a version.
class Ancestry {
 public:
  /// That of a child of this version.
  Ancestry then(Changes changes) const;

  /// Adds boxes outside which the two versions are alike. False if they are too far apart to tell.
  bool add_differences(const Ancestry& other, std::vector<Box>& boxes) const;

 private:
  /// The boxes in which a version differs from its parent. Their address names the version.
  using Step = std::shared_ptr<const std::vector<Box>>;
  static constexpr std::size_t max_steps = 32;

  /// The newest first.
  std::vector<Step> steps_{std::make_shared<const std::vector<Box>>()};
};

template <class Index>
class Versioned {
 public:
  explicit Versioned(std::unique_ptr<Index> first)
      : own_{std::move(first), {}}, shelf_(std::make_shared<Shelf>()) {
    shelf_->spares.reserve(max_spares);
  }

  /// The version after `earlier`. `update(index, boxes)` must make an index right for this one,
  /// given that it is right outside those boxes.
  template <class Update>
  Versioned(const Versioned& earlier, Changes changes, Update update)
      : own_{nullptr, earlier.own_.ancestry.then(changes)}, shelf_(earlier.shelf_) {
    std::vector<Box> boxes;
    own_.index = take_spare(boxes);
    if (own_.index) {
      update(*own_.index, Changes(boxes));
    } else {
      own_.index = std::make_unique<Index>(*earlier);
      update(*own_.index, changes);
    }
  }

  Versioned(const Versioned&) = delete;
  Versioned& operator=(const Versioned&) = delete;
  /// It allocates nothing, as it may run because memory has run out.
  ~Versioned() {
    std::unique_ptr<Index> oldest;
    const std::scoped_lock lock(shelf_->mutex);
    auto& spares = shelf_->spares;
    if (spares.size() == max_spares) {
      oldest = std::move(spares.front().index);
      spares.erase(spares.begin());
    }
    spares.push_back(std::move(own_));
  }

  const Index& operator*() const { return *own_.index; }
  const Index* operator->() const { return own_.index.get(); }

 private:
  static constexpr std::size_t max_spares = 2;

  struct Copy {
    std::unique_ptr<Index> index;
    Ancestry ancestry;
  };
  struct Shelf {
    std::mutex mutex;
    std::vector<Copy> spares;
  };

  /// Null if there is none. Spares that have fallen too far behind are dropped.
  std::unique_ptr<Index> take_spare(std::vector<Box>& differences) {
    const std::scoped_lock lock(shelf_->mutex);
    for (auto& spares = shelf_->spares; !spares.empty();) {
      Copy spare = std::move(spares.back());
      spares.pop_back();
      if (own_.ancestry.add_differences(spare.ancestry, differences)) return std::move(spare.index);
    }
    return nullptr;
  }

  Copy own_;
  std::shared_ptr<Shelf> shelf_;
};

}  // namespace navbench::detail
