// The rules that price a step, besides terrain factors. docs/costs.md has the formulas.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "navbench/core/geometry.hpp"
#include "navbench/core/terrain.hpp"

namespace navbench {

/// No entry cost, penalty, turn cost or extra cost may be larger.
inline constexpr double max_surcharge = 1e12;

/// What it costs to step into a terrain letter from another letter.
using EntryCosts = std::map<char, double>;

/// Reads "S=5,W=2". Throws InputError.
EntryCosts parse_entry_costs(std::string_view text);
std::string to_string(const EntryCosts& costs);

/// Something to steer round, which is no part of the world.
struct Obstacle {
  static constexpr double default_cost = 9'999'999;

  Position at;
  double radius = 0;
  /// The number of coordinates that were typed, which must suit the map. 0 suits any.
  int dimensions = 0;

  double reach() const { return 1.5 * radius; }
  bool reaches(Cell cell) const {
    const Position d{cell.x - at.x, cell.y - at.y, cell.z - at.z};
    return d.x * d.x + d.y * d.y + d.z * d.z <= reach() * reach();
  }

  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

/// Reads "X,Y,R" or "X,Y,Z,R". Throws InputError.
Obstacle parse_obstacle(std::string_view text);

/// A factor for each cell, which multiplies that of its letter. Copies share the values.
class CostArray {
 public:
  CostArray() = default;
  /// x runs fastest, then y. Throws InputError if the count is wrong or a factor is out of range.
  CostArray(Extent extent, std::vector<double> factors);
  /// As results record one: it can be compared, but not searched with.
  explicit CostArray(std::string hash) : hash_(std::move(hash)) {}

  bool is_set() const { return !hash_.empty(); }
  const std::string& hash() const { return hash_; }
  Extent extent() const { return extent_; }
  double least() const { return least_; }
  /// Whether `blocks` holds anywhere.
  bool has_walls() const { return has_walls_; }
  /// A cell whose value is no factor, such as infinity, cannot be entered.
  bool blocks(Cell cell) const { return !Terrain::is_factor(at(cell)); }

  double at(Cell cell) const {
    if (!factors_) return 1;
    const auto row = static_cast<std::size_t>(cell.z) * extent_.height + cell.y;
    return (*factors_)[row * extent_.width + cell.x];
  }

  friend bool operator==(const CostArray& a, const CostArray& b) { return a.hash_ == b.hash_; }

 private:
  Extent extent_;
  std::shared_ptr<const std::vector<double>> factors_;
  double least_ = 1;
  bool has_walls_ = false;
  std::string hash_;
};

/// A user's own `double(Cell from, Cell to)`, which is added to the price of each step.
///
/// The function is compiled into the loop over a node's steps, so a search makes one indirect call
/// for each expansion. Forks share it, and may call it from their threads at once.
class ExtraCost {
 public:
  ExtraCost() = default;

  /// Results record only `name`, and take two functions of one name to be the same.
  template <class Function>
    requires std::is_invocable_r_v<double, const Function&, Cell, Cell>
  // NOLINTNEXTLINE(google-explicit-constructor): a lambda is an extra cost
  ExtraCost(Function function, std::string name = "function")
      : name_(std::move(name)),
        price_(std::make_shared<const Batch>(
            [own = std::move(function)](Cell from, std::span<const Cell> to, double* costs) {
              for (const Cell next : to) *costs++ = own(from, next);
            })) {}
  /// As results record one: it can be compared, but not searched with.
  explicit ExtraCost(std::string name) : name_(std::move(name)) {}

  bool is_set() const { return price_ || !name_.empty(); }
  const std::string& name() const { return name_; }

  /// Writes a cost for each of `to`. Throws std::runtime_error if one is out of range or NaN.
  void price(Cell from, std::span<const Cell> to, double* costs) const;
  /// 0 if it is not set.
  double operator()(Cell from, Cell to) const;

  friend bool operator==(const ExtraCost& a, const ExtraCost& b) { return a.name_ == b.name_; }

 private:
  using Batch = std::function<void(Cell, std::span<const Cell>, double*)>;

  std::string name_;
  std::shared_ptr<const Batch> price_;
};

}  // namespace navbench
