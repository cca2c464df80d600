// Writes a dynamic scenario, and its patches.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/formats/movingai/dynamic_scenario.hpp"
#include "navbench/support/output_file.hpp"

namespace navbench::detail {
namespace {

/// Patches that are alike share a number.
class PatchFile {
 public:
  std::size_t add(const Grid& patch) {
    auto body = fmt::format("height {}\nwidth {}\nmap\n", patch.height(), patch.width());
    for (int y = 0; y < patch.height(); ++y) body.append(patch.row(y)).push_back('\n');
    const auto [entry, is_new] = numbers_.emplace(std::move(body), numbers_.size());
    if (is_new) bodies_ += fmt::format("patch {}\n{}", entry->second, entry->first);
    return entry->second;
  }
  std::string text() const {
    return fmt::format("type patch\npatches {}\n{}", numbers_.size(), bodies_);
  }

 private:
  std::map<std::string, std::size_t> numbers_;
  std::string bodies_;
};

std::string columns(Cell cell, int dimensions) {
  std::string text = to_string(cell, dimensions);
  std::ranges::replace(text, ',', ' ');
  return text;
}

std::string box_command(Edit edit) {
  return fmt::format("{} 0 {} {}\n", edit.blocked ? 'B' : 'F', columns(edit.box.low, 3),
                     columns(edit.box.high, 3));
}

/// A box for each run of blocked voxels along x.
void add_blocked_runs(std::string& text, const Voxels& voxels) {
  for_each_cell({{}, {0, voxels.extent().height - 1, voxels.extent().depth - 1}}, [&](Cell at) {
    while (at.x < voxels.extent().width) {
      if (at.x % Voxels::chunk_side == 0 &&
          voxels.free_bits(at.x / Voxels::chunk_side, at.y, at.z) == ~0U) {
        at.x += Voxels::chunk_side;
        continue;
      }
      const Cell first = at;
      while (at.x < voxels.extent().width && !voxels.is_free(at)) ++at.x;
      if (at != first) text += box_command({{first, at - Cell{1}}});
      ++at.x;
    }
  });
}

bool has_all_references(const DynamicScenario& scenario) {
  return std::ranges::all_of(scenario.steps(), [](const DynamicScenario::Step& step) {
    return std::ranges::all_of(
        step.queries, [](const ScenarioQuery& entry) { return entry.reference.has_value(); });
  });
}

}  // namespace

void save_dynamic_scenario(const DynamicScenario& scenario, const std::filesystem::path& path) {
  const World& start = scenario.start();
  const int dimensions = start.dimensions();
  const auto patch_path = std::filesystem::path(path).replace_extension(".patch");
  const std::string patch_name = patch_path.filename().string();
  if (dimensions == 2 &&
      (patch_path == path || is_stream(path) || trimmed(printable(patch_name)) != patch_name)) {
    throw InputError(path.string(),
                     "a dynamic scenario on a grid is two files: give it a plain name, as x.scen");
  }
  const bool has_references = has_all_references(scenario);
  PatchFile patches;
  std::string text =
      fmt::format("version 2\nheight {}\nwidth {}\n", start.extent().height, start.extent().width);
  if (dimensions == 3) text += fmt::format("depth {}\n", start.extent().depth);
  text += has_references ? "cost 1 octile\n" : "cost 0\n";
  if (dimensions == 2) {
    text += fmt::format("patch {}\ncommands\nP 0 {} 0 0\n", patch_name, patches.add(*start.grid()));
  } else {
    text += "commands\n";
    add_blocked_runs(text, *start.voxels());
  }

  for (const auto& [changes, queries] : scenario.steps()) {
    for (const Change& change : changes) {
      text += dimensions == 3 ? box_command(change.edit)
                              : fmt::format("P 0 {} {}\n", patches.add(change.as_patch()),
                                            columns(change.edit.box.low, 2));
    }
    for (const auto& [id, query, reference] : queries) {
      text += fmt::format("Q 0 {} {}", columns(query.start, dimensions),
                          columns(query.goal, dimensions));
      if (has_references) text += fmt::format(" {:.14g}", *reference);
      text += '\n';
    }
  }
  if (dimensions == 3) return write_file(path, text);
  const std::string patch_text = patches.text();
  write_files({{path, text}, {patch_path, patch_text}});
}

}  // namespace navbench::detail
