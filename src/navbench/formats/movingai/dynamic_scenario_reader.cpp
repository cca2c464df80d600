// Reads a dynamic scenario, and its patches.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "navbench/core/text.hpp"
#include "navbench/formats/movingai/dynamic_scenario.hpp"
#include "navbench/formats/movingai/grid_map.hpp"
#include "navbench/formats/movingai/scenario_rows.hpp"
#include "navbench/support/named_file.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

struct Header {
  Extent extent;
  int dimensions = 2;
  std::size_t costs = 0;
  /// The place of the cost named "octile" among them.
  std::optional<std::size_t> octile;
  std::vector<Grid> patches;
};

void advance(TextReader& text) {
  text.next();
  text.skip_comments();
}

/// The number on a line "`keyword` N", which it moves past.
int read_count(TextReader& text, std::string_view keyword) {
  if (text.at_end()) text.fail(fmt::format("the file ends before '{} N'", keyword));
  if (text.keyword() != keyword || text.fields().size() != 2) {
    text.fail(fmt::format("expected '{} N', not {}", keyword, quote(text.line())));
  }
  const int count = text.integer(1, fmt::format("the number after '{}'", keyword));
  advance(text);
  return count;
}

std::vector<Grid> read_patches(InputFile file, const LoadOptions& options) {
  TextReader text(std::move(file), options.warn);
  text.skip_comments();
  if (text.keyword() != "type" || lowercase(text.fields().back()) != "patch") {
    text.fail("expected 'type patch', not " + quote(text.line()));
  }
  advance(text);
  const int count = read_count(text, "patches");
  std::vector<Grid> patches;
  for (int number = 0; number < count; ++number) {
    if (text.at_end()) {
      text.fail(fmt::format("the file ends after {} of its {} patches", number, count));
    }
    const std::size_t line = text.line_number();
    if (const int found = read_count(text, "patch"); found != number) {
      text.fail(line, fmt::format("this is patch {}, but patch {} comes next", found, number));
    }
    patches.push_back(read_inner_grid(text, options.terrain, options.limits));
    while (text.line().starts_with("//") || text.line().starts_with("# ")) text.next();
  }
  text.skip_trailing_text([&] {
    return text.keyword() == "patch" ||
           std::ranges::all_of(text.line(), [&](char c) { return options.terrain.has_meaning(c); });
  });
  return patches;
}

void read_costs(const TextReader& text, Header& header) {
  const auto& fields = text.fields();
  if (fields.size() < 2 || text.integer(1, "the number of costs") != std::ssize(fields) - 2) {
    text.fail("expected 'cost K' and K names, not " + quote(text.line()));
  }
  header.costs = fields.size() - 2;
  for (std::size_t i = 0; i < header.costs; ++i) {
    if (lowercase(fields[i + 2]) == "octile") header.octile = i;
  }
  if (header.costs > 0 && !header.octile) {
    text.warn(text.line_number(), "no cost is named 'octile', so these lengths are not used");
  }
}

void read_patch_line(const TextReader& text, const fs::path& path, const LoadOptions& options,
                     Header& header) {
  const auto name = text.fields_from(1);
  if (name.empty()) text.fail("expected 'patch FILE'");
  InputFile file;
  try {
    file = read_named_file(std::string(name), {text.name(), ""}, path, options);
  } catch (const InputError& error) {
    if (error.file() != text.name()) throw;
    text.fail(error.cause());
  }
  header.patches = read_patches(std::move(file), options);
}

Header read_header(TextReader& text, const fs::path& path, const LoadOptions& options) {
  if (!read_version(text).starts_with('2')) {
    text.fail_file("this is not a dynamic scenario, which begins with 'version 2'");
  }
  Header header;
  const std::map<std::string, int*> sides{{"width", &header.extent.width},
                                          {"height", &header.extent.height},
                                          {"depth", &header.extent.depth}};
  std::map<std::string, std::size_t> lines;
  while (text.keyword() != "commands") {
    if (text.at_end()) text.fail("the file ends before the line 'commands'");
    const std::string word = text.keyword();
    if (!lines.emplace(word, text.line_number()).second) text.fail(quote(word) + " is given twice");
    if (sides.contains(word)) {
      *sides.at(word) = read_count(text, word);
      continue;
    }
    if (word == "cost") {
      read_costs(text, header);
    } else if (word == "patch") {
      read_patch_line(text, path, options, header);
    } else {
      text.fail("expected 'height', 'width', 'depth', 'cost', 'patch' or 'commands', not " +
                quote(text.line()));
    }
    advance(text);
  }
  for (const char* needed : {"height", "width", "cost"}) {
    if (!lines.contains(needed)) text.fail(fmt::format("the header has no '{}'", needed));
  }
  header.dimensions = lines.contains("depth") ? 3 : 2;
  text.blame(std::max(lines.at("width"), lines.at("height")),
             [&] { check_map_size(header.extent, header.dimensions, options.limits); });
  advance(text);
  return header;
}

void expect_columns(const TextReader& text, std::size_t count, std::string_view form) {
  if (text.fields().size() != count) {
    text.fail(fmt::format("expected {} columns, '{}', not {}", count, form, quote(text.line())));
  }
  text.integer(1, "the bucket");
}

Change read_patch_command(const TextReader& text, const Header& header) {
  if (header.dimensions == 3) text.fail("'P' is for grids: voxels are changed with 'B' and 'F'");
  expect_columns(text, 5, "P bucket patch x y");
  const int number = text.integer(2, "the patch");
  if (number < 0 || number >= std::ssize(header.patches)) {
    text.fail(fmt::format("there is no patch {}: there are {}, which count from 0", number,
                          header.patches.size()));
  }
  const Grid& patch = header.patches[number];
  const Cell corner{text.integer(3, "x"), text.integer(4, "y")};
  const Cell across{patch.width() - 1, patch.height() - 1};
  if (!header.extent.contains(corner) || !header.extent.contains(corner + across)) {
    text.fail(fmt::format("patch {} is {}, so at {} it does not fit in the {} map", number,
                          to_string(patch.extent(), 2), to_string(corner, 2),
                          to_string(header.extent, 2)));
  }
  return {{.box = {corner, corner + across}}, patch};
}

Edit read_box_command(const TextReader& text, const Header& header) {
  if (header.dimensions == 2) text.fail("'B' and 'F' are for voxels: a grid is changed with 'P'");
  expect_columns(text, 8, "B|F bucket x y z x y z");
  const auto cell = [&](std::size_t first) {
    return Cell{text.integer(first, "x"), text.integer(first + 1, "y"),
                text.integer(first + 2, "z")};
  };
  const Box box{cell(2), cell(5)};
  if (box.empty() || clipped(box, header.extent) != box) {
    text.fail(fmt::format("{} to {} is no box inside the {} map: the low corner comes first",
                          to_string(box.low, 3), to_string(box.high, 3),
                          to_string(header.extent, 3)));
  }
  return {box, text.keyword() == "b"};
}

ScenarioQuery read_query_command(const TextReader& text, const Header& header) {
  const bool flat = header.dimensions == 2;
  const std::size_t first_cost = flat ? 6 : 8;
  expect_columns(text, first_cost + header.costs,
                 flat ? "Q bucket sx sy gx gy costs" : "Q bucket sx sy sz gx gy gz costs");
  const auto cell = [&](std::size_t first, std::string_view what) {
    return Cell{text.integer(first, what), text.integer(first + 1, what),
                flat ? 0 : text.integer(first + 2, what)};
  };
  const Query query{cell(2, "a start coordinate"), cell(flat ? 4 : 5, "a goal coordinate")};
  for (const Cell end : {query.start, query.goal}) {
    if (header.extent.contains(end)) continue;
    const bool fits_swapped = flat && header.extent.contains({end.y, end.x});
    text.fail(fmt::format("{} is outside the {} map: {}", to_string(end, header.dimensions),
                          to_string(header.extent, header.dimensions),
                          fits_swapped ? "are x and y swapped?" : "coordinates count from 0"));
  }
  if (!header.octile) return {.query = query};
  const double length = text.real(first_cost + *header.octile, "the length");
  if (length < 0 && length != ScenarioQuery::unreachable) {
    text.fail(fmt::format("the length is {}, which is negative", length));
  }
  return {.query = query, .reference = length};
}

bool is_command(const TextReader& text) {
  const std::string word = text.keyword();
  return word == "p" || word == "q" || word == "b" || word == "f";
}

/// The boxes before the first command of another kind are drawn at once, since they may be many.
World read_start(TextReader& text, const Header& header) {
  const auto [width, height, depth] = header.extent;
  if (header.dimensions == 2) {
    return Grid(width, height, std::string(header.extent.cells(), Terrain::open_letter));
  }
  VoxelsBuilder builder(header.extent);
  for (; text.keyword() == "b" || text.keyword() == "f"; advance(text)) {
    const Edit edit = read_box_command(text, header);
    builder.fill(edit.box, edit.blocked);
  }
  return std::move(builder).build();
}

}  // namespace

DynamicScenario load_dynamic_scenario(const fs::path& path, const LoadOptions& options) {
  TextReader text(read_input(path, {".scen", ".3dscen"}, limits_of(options)), options.warn);
  const Header header = read_header(text, path, options);
  DynamicScenario scenario(read_start(text, header));
  for (; is_command(text); advance(text)) {
    if (text.keyword() == "q") {
      check_room_for_query(text, scenario.query_count(), options.limits);
      const ScenarioQuery entry = read_query_command(text, header);
      scenario.add_query(entry.query, entry.reference);
    } else {
      scenario.add_change(text.keyword() == "p" ? read_patch_command(text, header)
                                                : Change{read_box_command(text, header)});
    }
  }
  const auto has_numbers = [&] {
    return text.fields().size() > 3 && parse_number<double>(text.fields()[2]).has_value() &&
           parse_number<double>(text.fields()[3]).has_value();
  };
  if (has_numbers()) text.fail("expected a command P, Q, B or F, not " + quote(text.line()));
  text.skip_trailing_text([&] { return is_command(text) || has_numbers(); });
  if (scenario.query_count() == 0) text.fail_file("the scenario has no queries");
  return scenario;
}

}  // namespace navbench::detail
