#include "navbench/explore/replies.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>

#include "navbench/explore/narrowing.hpp"
#include "navbench/explore/option_text.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail::explore {
namespace {

using nlohmann::json;

static_assert(std::endian::native == std::endian::little && sizeof(Position) == 3 * sizeof(double));

/// The page shows costs to three places.
constexpr double cost_tolerance = 2e-4;

/// It refers to the arrays that it is given until `finish`, so that each is copied only once.
class Packer {
 public:
  json bytes(std::string_view bytes) { return add("u8", bytes.data(), bytes.size(), 1); }
  json array(const std::vector<std::uint8_t>& all) { return add("u8", all.data(), all.size(), 1); }
  json array(const std::vector<std::uint32_t>& all) {
    return add("u32", all.data(), all.size(), 4);
  }
  json array(const std::vector<double>& all, double tolerance) {
    return reals(all.data(), all.size(), tolerance);
  }
  json array(const std::vector<Position>& all) { return reals(all.data(), 3 * all.size(), 0); }
  json array(const Raster& raster) {
    return {{"left", raster.left},
            {"top", raster.top},
            {"width", raster.width},
            {"height", raster.height},
            {"cells", array(raster.cells)}};
  }
  json array(const Outlines& outlines) {
    return {{"points", array(outlines.points)}, {"ends", array(outlines.ends)}};
  }
  template <class Value>
  json array(const std::optional<Value>& value) {
    return value ? array(*value) : json();
  }

  std::string finish(const json& header) const {
    std::string text = header.dump(-1, ' ', false, json::error_handler_t::replace);
    text.resize(aligned(text.size() + 4) - 4, ' ');
    const auto length = static_cast<std::uint32_t>(text.size());
    std::string reply(4 + text.size() + size_, '\0');
    std::memcpy(reply.data(), &length, 4);
    text.copy(reply.data() + 4, text.size());
    for (const Part& part : parts_) {
      char* out = reply.data() + 4 + text.size() + part.at;
      if (part.is_narrowed) {
        write_as_floats({part.data, 2 * part.bytes}, out);
      } else {
        std::copy_n(part.data, part.bytes, out);
      }
    }
    return reply;
  }

 private:
  struct Part {
    const char* data;
    std::size_t at;
    std::size_t bytes;
    bool is_narrowed = false;
  };

  static std::size_t aligned(std::size_t size) { return (size + 7) / 8 * 8; }

  json add(const char* type, const void* data, std::size_t count, std::size_t each) {
    parts_.push_back({static_cast<const char*>(data), size_, count * each});
    size_ = aligned(size_ + count * each);
    return {{"$", type}, {"at", parts_.back().at}, {"n", count}};
  }
  json reals(const void* data, std::size_t count, double tolerance) {
    if (!fit_floats({static_cast<const char*>(data), 8 * count}, tolerance))
      return add("f64", data, count, 8);
    json narrow = add("f32", data, count, 4);
    parts_.back().is_narrowed = true;
    return narrow;
  }

  std::vector<Part> parts_;
  std::size_t size_ = 0;
};

template <class Value>
json or_null(const std::optional<Value>& value) {
  return value ? json(*value) : json();
}

json or_null(const std::string& text) { return text.empty() ? json() : json(text); }

json json_of(Position point) { return {point.x, point.y, point.z}; }

json json_of(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

json json_of(std::span<const Colour> colours) {
  json all = json::array();
  for (const Colour colour : colours) all.push_back(json_of(colour));
  return all;
}

json json_of(StepKind kind) {
  return std::array{"none", "cells", "points", "intervals"}.at(static_cast<int>(kind));
}

json algorithms_json(const Registry& registry, WorldKind kind) {
  json all = json::array();
  for (const Algorithm& algorithm : registry.algorithms()) {
    if (!algorithm.runs_on(kind) || algorithm.needs_a_file()) continue;
    json options = json::array();
    for (const OptionSpec& spec : algorithm.options) {
      options.push_back({{"name", spec.name},
                         {"help", spec.help},
                         {"default", spec.default_value},
                         {"choices", spec.choices},
                         {"least", spec.takes_numbers() ? json(spec.least) : json()},
                         {"most", spec.takes_numbers() ? json(spec.most) : json()},
                         {"whole", spec.kind == OptionKind::whole_number}});
    }
    all.push_back({{"name", algorithm.name}, {"summary", algorithm.summary}, {"options", options}});
  }
  return all;
}

json rules_json(WorldKind world) {
  json all = json::array();
  for (const Option<Rules>* rule : rules_on(world)) {
    const ValueKind kind = rule->access.kind;
    std::vector<std::string> choices = rule->choices;
    if (rule->name == "moves") choices = {"4", "8"};
    if (rule->name == "moves" && world == WorldKind::voxels) choices = {"6", "26"};
    all.push_back({{"name", rule->name},
                   {"flag", rule->flag()},
                   {"kind", kind == ValueKind::toggle    ? "toggle"
                            : kind == ValueKind::whole   ? "whole"
                            : kind == ValueKind::number  ? "number"
                            : kind == ValueKind::letters ? "letters"
                                                         : "word"},
                   {"value", rule->value},
                   {"help", rule->help},
                   {"choices", choices}});
  }
  return all;
}

json state_json(const Request& first) {
  json obstacles = json::array();
  for (const auto& [at, radius, dimensions] : first.obstacles)
    obstacles.push_back({at.x, at.y, at.z, radius});
  return {{"start", json_of(first.ends.start)},
          {"goal", json_of(first.ends.goal)},
          {"algos", first.algos},
          {"paint", json::array()},
          {"obstacles", obstacles},
          {"rules", first.rules}};
}

json json_of(const Searched& searched, Packer& packer) {
  if (!searched.error.empty()) return {{"algo", searched.algo}, {"error", searched.error}};
  const Result& result = searched.result;
  const Preparation& preparation = searched.preparation;
  return {{"algo", searched.algo},
          {"guarantee", searched.guarantee},
          {"status", to_string(result.status)},
          {"cost", or_null(result.cost)},
          {"expanded", or_null(result.expanded)},
          {"generated", or_null(result.generated)},
          {"partial", result.partial},
          {"through_obstacle", or_null(result.through_obstacle)},
          {"time_ns", searched.time_ns},
          {"prepare_ns", preparation.build_ns + preparation.prepare_ns},
          {"memory_bytes", preparation.graph_bytes + preparation.index_bytes},
          {"start", json_of(searched.ends.start)},
          {"goal", json_of(searched.ends.goal)},
          {"path", packer.array(searched.path)},
          {"length", or_null(searched.length)},
          {"fault", or_null(searched.fault)},
          {"notes", searched.notes},
          {"steps", searched.steps ? json_of(*searched.steps) : json()},
          {"picture", packer.array(searched.picture)}};
}

}  // namespace

std::string opening_reply(const Worktop& worktop, const Request& first) {
  const Opening& opening = worktop.opening();
  const Map& map = opening.map;
  const RequestLimits& limits = opening.limits;
  const auto extent = worktop.atlas().extent();
  json overlays = json::array();
  for (const OverlayKind& overlay : overlays_on(map->kind()))
    overlays.push_back({{"name", overlay.name}, {"label", overlay.label}});
  json notes = json::array();
  for (const Option<Rules>& rule : rule_table()) {
    if (rule.access.kind == ValueKind::object && rule.access.is_set(opening.rules))
      notes.push_back(fmt::format("Every search pays {}, which is not drawn.", rule.title()));
  }
  const Level* level = map->level();
  constexpr std::array kinds{"grid", "voxels", "graph", "polygons", "floors"};
  return Packer().finish(
      {{"name", opening.name},
       {"size", map->size()},
       {"hash", map->hash()},
       {"cell_size",
        level != nullptr && !level->is_in_cells ? json(level->frame.cell_size) : json()},
       {"kind", kinds.at(static_cast<int>(map->kind()))},
       {"extent", extent ? json{extent->width, extent->height, extent->depth} : json()},
       {"bounds", worktop.atlas().bounds()},
       {"can_paint", map->has_cells()},
       {"can_avoid", map->has_cells()},
       {"state", state_json(first)},
       {"algorithms", algorithms_json(opening.registry, map->kind())},
       {"rules", rules_json(map->kind())},
       {"overlays", overlays},
       {"limits",
        {{"bytes", limits.bytes},
         {"runs", limits.runs},
         {"obstacles", limits.obstacles},
         {"events", limits.events},
         {"search_ms", limits.search_ms},
         {"prepare_ms", limits.prepare_ms}}},
       {"notes", notes}});
}

std::string reply_with(const MapView& view) {
  json brushes = json::array();
  for (const Brush& brush : view.brushes) {
    brushes.push_back({{"letter", std::string{brush.letter}},
                       {"label", brush.label},
                       {"blocked", !brush.factor},
                       {"factor", or_null(brush.factor)},
                       {"colour", json_of(brush.colour)},
                       {"costs", or_null(brush.costs)}});
  }
  Packer packer;
  return packer.finish({{"picture", packer.array(view.letters)},
                        {"brushes", brushes},
                        {"tight", packer.array(view.tight)},
                        {"heights", packer.array(view.heights)},
                        {"faces", packer.array(view.faces)},
                        {"lines", packer.array(view.lines)}});
}

std::string reply_with(const std::vector<Searched>& searches) {
  Packer packer;
  json all = json::array();
  for (const Searched& searched : searches) all.push_back(json_of(searched, packer));
  return packer.finish({{"searches", all}});
}

std::string reply_with(const Traced& traced) {
  const StepList& list = traced.list;
  Packer packer;
  return packer.finish(
      {{"steps", json_of(traced.steps)},
       {"notes", traced.notes},
       {"points", packer.array(list.points)},
       {"spans", list.spans.empty() ? json() : packer.array(list.spans)},
       {"h", traced.heuristics.empty() ? json() : packer.array(traced.heuristics, cost_tolerance)},
       {"expands", packer.array(list.expands)},
       {"node", packer.array(list.nodes)},
       {"parent", packer.array(list.parents)},
       {"g", packer.array(list.g, cost_tolerance)},
       {"f", packer.array(list.f, cost_tolerance)},
       {"step_starts", packer.array(list.step_starts)},
       {"complete", traced.is_complete}});
}

std::string reply_with(const std::string& name, const Overlay& overlay) {
  Packer packer;
  json header{{"name", name}, {"caption", overlay.caption}};
  if (overlay.picture) header["picture"] = packer.array(overlay.picture);
  if (overlay.polygons) header["polygons"] = packer.array(overlay.polygons);
  if (overlay.points) header["points"] = packer.array(overlay.points);
  if (overlay.fills) header["fills"] = packer.array(overlay.fills);
  if (overlay.picture || overlay.fills) {
    header["colours"] = json_of(overlay.colours);
  } else {
    header["colour"] = json_of(overlay.colours.front());
  }
  return packer.finish(header);
}

std::string reply_with(const SavedMap& saved) {
  Packer packer;
  return packer.finish(
      {{"file", saved.file}, {"bytes", packer.bytes(saved.bytes)}, {"notes", saved.notes}});
}

std::string reply_with(const ShellCommand& command) {
  return Packer().finish({{"command", command.text}, {"notes", command.notes}});
}

std::string reply_with(const Preparing& preparing) {
  return Packer().finish({{"preparing", or_null(preparing.algo)}, {"share", preparing.share}});
}

std::string reply_with(const RuleRefusal& refusal) {
  return Packer().finish({{"error", refusal.what()}, {"rules", refusal.rules}});
}

std::string vertex_reply(const std::string& name, Position point) {
  return Packer().finish({{"name", name}, {"point", json_of(point)}});
}

std::string empty_reply() { return Packer().finish(json::object()); }

std::string error_reply(std::string_view message, bool was_stopped) {
  json header{{"error", message}};
  if (was_stopped) header["stopped"] = true;
  return Packer().finish(header);
}

}  // namespace navbench::detail::explore
