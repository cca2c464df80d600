// A setting that is declared once, in a table. Flags, keys of suites and simulations, JSON,
// descriptions and Python keywords are all made from that declaration.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "navbench/core/costs.hpp"

namespace navbench::detail {

/// Each front end has its own way to write each of these.
enum class ValueKind : std::uint8_t {
  toggle,
  whole,
  /// A whole number, or "all", which is the largest.
  count,
  number,
  word,
  /// A value for each of some terrain letters, as in "S=3,W=5".
  letters,
  /// Two numbers, the lower first.
  span,
  obstacles,
  /// What only a program can give, such as a function. Its value is the name that results record.
  object,
  /// Any number of names. Its flag is repeated.
  words,
};

using OptionValue = std::variant<bool, std::uint64_t, double, std::string, std::array<double, 2>,
                                 std::vector<Obstacle>, std::vector<std::string>>;

/// Where an option can be given, and what else is true of it.
enum Trait : unsigned {
  in_commands = 1U << 0,
  in_suites = 1U << 1,
  in_python = 1U << 2,
  everywhere = in_commands | in_suites | in_python,
  in_simulations = 1U << 3,
  /// Results record it even at its default.
  always_recorded = 1U << 4,
  /// It decides which cells are joined, so commands that search nothing take it too.
  shapes_map = 1U << 5,
  /// Published lengths do not hold under it.
  changes_optimum = 1U << 6,
  /// An algorithm refuses it unless it names it in `honours`.
  needs_honouring = 1U << 7,
  /// It has a meaning in a world without cells.
  any_world = 1U << 8,
  /// A length, which --world-units scales.
  is_length = 1U << 9,
  /// A command may take several values, and run once for each.
  is_swept = 1U << 10,
};

/// How an option is kept in the struct that it sets.
template <class Target>
struct Access {
  ValueKind kind;
  /// Whether it differs from the default.
  std::function<bool(const Target&)> is_set;
  /// An option that may be empty must be set.
  std::function<OptionValue(const Target&)> get;
  /// Throws InputError.
  std::function<void(Target&, const OptionValue&)> set;
};

inline constexpr double unbounded = std::numeric_limits<double>::max();

template <class Target>
struct Option {
  /// The key and the keyword.
  std::string name;
  Access<Target> access;
  unsigned traits = everywhere;
  /// What help calls its value.
  std::string value{};
  std::string help{};
  /// Of a number.
  double least = 0;
  double most = unbounded;
  /// The words that a shell offers, or an example of `letters`.
  std::vector<std::string> choices{};
  /// How a description says it, with {} for its value. Empty if it goes unsaid.
  std::string phrase{};
  /// What a refusal calls it, if not by its flag.
  std::string called{};

  bool has(unsigned trait) const { return (traits & trait) == trait; }
  bool is_on_by_default() const {
    return access.kind == ValueKind::toggle && std::get<bool>(access.get(Target{}));
  }
  std::string flag() const {
    std::string words = name;
    std::ranges::replace(words, '_', '-');
    return (is_on_by_default() ? "--no-" : "--") + words;
  }
  /// The range of a whole number.
  std::pair<std::uint64_t, std::uint64_t> whole_range() const {
    return {static_cast<std::uint64_t>(least),
            most >= 0x1p64 ? UINT64_MAX : static_cast<std::uint64_t>(most)};
  }
  std::string title() const { return called.empty() ? flag() : called; }
};

template <class Target>
using OptionTable = std::vector<Option<Target>>;

/// Null if there is none.
template <class Target>
const Option<Target>* find_option(const OptionTable<Target>& table, std::string_view name,
                                  unsigned trait = 0) {
  const auto found = std::ranges::find(table, name, &Option<Target>::name);
  return found != table.end() && found->has(trait) ? &*found : nullptr;
}

template <class Target>
std::vector<std::string> names_in(const OptionTable<Target>& table, unsigned trait) {
  std::vector<std::string> names;
  for (const Option<Target>& option : table) {
    if (option.has(trait)) names.push_back(option.name);
  }
  return names;
}

template <class Value>
Value held(const Value& value) {
  return value;
}
template <class Value>
Value held(const std::optional<Value>& value) {
  return value.value();
}

/// An option whose value is a `Value`. `place` is a member, or a function that gives a reference to
/// one, and `write` and `read` convert from and to what that holds.
template <class Target, class Value, class Place, class Write, class Read>
Access<Target> converted(ValueKind kind, Place place, Write write, Read read) {
  const Target defaults{};
  return {kind,
          [place, usual = std::invoke(place, defaults)](const Target& target) {
            return std::invoke(place, target) != usual;
          },
          [place, write](const Target& target) -> OptionValue {
            return Value(std::invoke(write, held(std::invoke(place, target))));
          },
          [place, read](Target& target, const OptionValue& value) {
            std::invoke(place, target) = read(std::get<Value>(value));
          }};
}

/// One that is kept as a `Value`, or in an optional one.
template <class Target, class Value, class Place>
Access<Target> kept(ValueKind kind, Place place) {
  return converted<Target, Value>(kind, place, std::identity(), std::identity());
}

template <class Target>
Access<Target> toggle(bool Target::* place) {
  return kept<Target, bool>(ValueKind::toggle, place);
}

/// Give it a range that its member can hold.
template <class Target, class Member>
Access<Target> whole(Member Target::* place) {
  return kept<Target, std::uint64_t>(ValueKind::whole, place);
}

template <class Target, class Member>
Access<Target> number(Member Target::* place) {
  return kept<Target, double>(ValueKind::number, place);
}

/// One that is a word for a member with a `to_string`.
template <class Target, class Member, class Parse>
Access<Target> word(Member Target::* place, Parse parse) {
  return converted<Target, std::string>(
      ValueKind::word, place, [](auto value) { return to_string(value); }, parse);
}

}  // namespace navbench::detail
