// An algorithm's options: how it declares them, and how "name=value" pairs are checked.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace navbench::detail {

enum class OptionKind : std::uint8_t { number, whole_number, file, text };

struct OptionSpec {
  std::string name;
  std::string help;
  std::string default_value;
  /// The words that it takes. With none, `kind` says what it takes. It may have a range as well.
  std::vector<std::string> choices{};
  OptionKind kind = OptionKind::number;
  /// The range of a number.
  double least = 0;
  double most = 0;
  /// It changes which path is right or which nodes a search must visit, so a fair comparison
  /// gives a twin the same value.
  bool changes_problem = false;

  bool takes_numbers() const { return least < most; }
};

/// The value of each option, by its name.
using Settings = std::map<std::string, std::string>;

/// A checked value for every declared option.
class Options {
 public:
  /// Each of `pairs` is "name=value". Files are named from `folder`. Throws InputError, which names
  /// `algorithm`.
  Options(std::string_view algorithm, std::span<const OptionSpec> specs,
          std::span<const std::string_view> pairs, const std::string& folder = "");

  bool has(std::string_view name) const { return values_.contains(name); }
  /// False where the default is in force.
  bool was_given(std::string_view name) const { return at(name).given; }

  const std::string& word(std::string_view name) const { return at(name).text; }
  double number(std::string_view name) const { return at(name).number; }
  bool is_on(std::string_view name) const { return word(name) == "on"; }

 private:
  struct Value {
    std::string text;
    double number = 0;
    bool given = false;
  };

  const Value& at(std::string_view name) const { return values_.at(std::string(name)); }

  std::map<std::string, Value, std::less<>> values_;
};

}  // namespace navbench::detail
