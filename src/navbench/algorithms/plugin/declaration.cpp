#include "navbench/algorithms/plugin/declaration.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstring>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

struct DeclaredMoves {
  int count;
  navbench_takes flag;
};

constexpr std::array all_moves{
    DeclaredMoves{8, NAVBENCH_8_MOVES}, DeclaredMoves{4, NAVBENCH_4_MOVES},
    DeclaredMoves{26, NAVBENCH_26_MOVES}, DeclaredMoves{6, NAVBENCH_6_MOVES}};

std::string undeclared(std::string_view rule, std::string_view flag) {
  return fmt::format("does not support {}, which needs {} from an export navbench_get_features",
                     rule, flag);
}

Refusal refusal_of_corners(const Declaration& declared, const Rules& rules) {
  if (!declared.takes_corners)
    return "moves between centres, so it does not support --endpoints corners, which is for "
           "any-angle "
           "entries, with an export navbench_get_any_angle_path";
  if (rules.has_diagonals() && !rules.cut_corners && !rules.has_costs()) return std::nullopt;
  return "takes --endpoints corners only without --moves 4, --cut-corners and terrain";
}

/// One from an older header is shorter, and one from a newer is longer.
template <class Struct>
Struct as_far_as_known(const void* given, std::string_view name) {
  Struct known{};
  std::memcpy(&known.size, given, sizeof known.size);
  if (known.size <= sizeof known.size)
    throw InputError(fmt::format("declares a {} whose size is not set to its sizeof", name));
  std::memcpy(&known, given, std::min<std::size_t>(known.size, sizeof known));
  return known;
}

std::string text_of(const char* text) { return text != nullptr ? text : ""; }

std::vector<std::string> choices_of(std::string_view text) {
  if (text.empty()) return {};
  const auto words = split(text, '|');
  return {words.begin(), words.end()};
}

/// Empty if `spec` takes it.
std::string fault_of_value(OptionSpec spec, const std::string& value) {
  try {
    spec.default_value = value;
    const Options checked("", {&spec, 1}, {});
    return "";
  } catch (const InputError& error) {
    return error.cause();
  }
}

OptionSpec spec_of(const navbench_option& option) {
  OptionSpec spec{.name = text_of(option.name),
                  .help = printable(text_of(option.help)),
                  .default_value = text_of(option.default_value),
                  .choices = choices_of(text_of(option.choices)),
                  .kind = option.whole != 0 ? OptionKind::whole_number : OptionKind::number,
                  .least = option.least,
                  .most = option.most};
  const auto fault = [&](std::string_view cause) {
    return InputError(fmt::format("declares an option {}, {}", quote(spec.name), cause));
  };
  const auto suits_a_name = [](unsigned char c) { return std::isalnum(c) || c == '-' || c == '_'; };
  if (spec.name.empty() || !std::ranges::all_of(spec.name, suits_a_name))
    throw fault("but a name is made of letters, digits, - and _");
  if (!spec.takes_numbers() && (spec.least != 0 || spec.most != 0 || option.whole != 0))
    throw fault("whose least is not below its most");
  const auto can_be_typed = [](const std::string& word) {
    return word == printable(trimmed(word)) && word.find_first_of(":,") == std::string::npos;
  };
  if (!can_be_typed(spec.default_value) || !std::ranges::all_of(spec.choices, can_be_typed))
    throw fault("with a value that cannot be typed, as one with : or , cannot");
  if (spec.choices.empty() && !spec.takes_numbers()) spec.kind = OptionKind::text;
  if (const std::string cause = fault_of_value(spec, spec.default_value); !cause.empty())
    throw fault("with a default that it does not take: " + cause);
  return spec;
}

OptionSpec guarantee_option() {
  return {.name = "guarantee",
          .help =
              "what its answers are held to: the shortest path, any legal one, or one within a "
              "factor",
          .default_value = "optimal",
          .choices = {"optimal", "euclidean optimal", "valid"},
          .least = 1,
          .most = 1000};
}

void check_guarantee(const Declaration& declared) {
  const auto bound = std::ranges::find(declared.options, declared.guarantee, &OptionSpec::name);
  if (bound != declared.options.end()
          ? bound->takes_numbers() && bound->choices.empty()
          : fault_of_value(guarantee_option(), declared.guarantee).empty())
    return;
  throw InputError(
      fmt::format("declares the guarantee {}, which is not optimal, valid, a bound from 1 to 1000 "
                  "or an option of its own that takes only numbers",
                  quote(declared.guarantee)));
}

OptionSpec seconds(const std::string& name, const std::string& help,
                   const std::string& by_default) {
  return {.name = name, .help = help, .default_value = by_default, .least = 0.1, .most = 1e6};
}

}  // namespace

Refusal Declaration::refusal(const Rules& rules) const {
  if (rules.endpoints == Endpoints::corners) return refusal_of_corners(*this, rules);
  if (rules.dimensions() == 3 && !takes_voxels())
    return "needs a 2D map, as voxels need NAVBENCH_26_MOVES or NAVBENCH_6_MOVES from an export "
           "navbench_get_features";
  if (rules.dimensions() == 2 && !takes_grids())
    return "needs a voxel map, as a grid needs NAVBENCH_8_MOVES or NAVBENCH_4_MOVES from its "
           "navbench_get_features";
  if (rules.dimensions() == 2 && !takes_centres)
    return "is an any-angle entry, which needs --endpoints corners";
  for (const auto [count, flag] : all_moves) {
    if (count == rules.moves && (takes & flag) == 0)
      return undeclared(fmt::format("--moves {}", count), fmt::format("NAVBENCH_{}_MOVES", count));
  }
  if (rules.cut_corners && (takes & NAVBENCH_CUT_CORNERS) == 0)
    return undeclared("--cut-corners", "NAVBENCH_CUT_CORNERS");
  if (rules.has_costs() && (takes & NAVBENCH_TERRAIN) == 0)
    return undeclared(rules.cost_array.is_set() ? "a cost array" : "terrain factors in --costs",
                      "NAVBENCH_TERRAIN");
  return std::nullopt;
}

std::vector<OptionSpec> common_plugin_options() {
  return {{.name = "path",
           .help = "the shared library, which runs with your rights",
           .default_value = "",
           .kind = OptionKind::file},
          {.name = "name",
           .help = "what tables call it, in place of the name that it gives itself",
           .default_value = "",
           .kind = OptionKind::text},
          guarantee_option(),
          seconds("query-limit", "the seconds after which a query counts as hung", "10"),
          seconds("prepare-limit", "the same for each step of preparing", "600")};
}

Declaration read_declaration(const navbench_features& features) {
  const auto known = as_far_as_known<navbench_features>(&features, "navbench_features");
  Declaration declared{.takes = known.takes};
  if (!declared.takes_grids() && !declared.takes_voxels()) declared.takes |= NAVBENCH_8_MOVES;
  if (known.guarantee != nullptr) declared.guarantee = known.guarantee;
  if (known.option_count > 0 && known.options == nullptr)
    throw InputError("declares an option_count, but no options");
  const std::vector<OptionSpec> common = common_plugin_options();
  const auto* next = reinterpret_cast<const char*>(known.options);
  while (declared.options.size() < known.option_count) {
    const auto option = as_far_as_known<navbench_option>(next, "navbench_option");
    next += option.size;
    OptionSpec spec = spec_of(option);
    if (spec.name == "islands" || std::ranges::count(common, spec.name, &OptionSpec::name) > 0)
      throw InputError(
          fmt::format("declares an option {}, which every plug-in has already", quote(spec.name)));
    if (std::ranges::count(declared.options, spec.name, &OptionSpec::name) > 0)
      throw InputError(fmt::format("declares the option {} twice", quote(spec.name)));
    declared.options.push_back(std::move(spec));
  }
  check_guarantee(declared);
  return declared;
}

// No field can hold a line break: `read_declaration` has seen to that.
std::string to_bytes(const Declaration& declaration) {
  std::string bytes =
      fmt::format("{}\n{:d}\n{:d}\n{}\n{:d}", declaration.takes, declaration.takes_centres,
                  declaration.takes_corners, declaration.guarantee, declaration.is_astar);
  for (const OptionSpec& spec : declaration.options) {
    bytes += fmt::format("\n{}\n{}\n{}\n{}\n{}\n{}\n{}", spec.name, spec.help, spec.default_value,
                         fmt::join(spec.choices, "|"), static_cast<int>(spec.kind), spec.least,
                         spec.most);
  }
  return bytes;
}

Declaration declaration_of(std::string_view bytes) {
  const auto fields = split(bytes, '\n');
  std::size_t next = 0;
  const auto text = [&] { return std::string(fields.at(next++)); };
  const auto whole = [&] { return parse_number<std::uint32_t>(text()).value_or(0); };
  const auto number = [&] {
    const std::string field = text();
    return parse_number<double>(field).value_or(field.starts_with('-') ? -INFINITY : INFINITY);
  };
  Declaration declared{whole(), whole() != 0, whole() != 0, text(), {}, whole() != 0};
  while (next < fields.size()) {
    declared.options.push_back({text(), text(), text(), choices_of(text()),
                                static_cast<OptionKind>(whole()), number(), number()});
  }
  return declared;
}

}  // namespace navbench::detail
