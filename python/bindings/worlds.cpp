// Worlds: making them, and reading cells, islands and octree leaves back.
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <array>
#include <bit>

#include "arrays.hpp"
#include "bindings.hpp"
#include "navbench/core/error.hpp"
#include "navbench/experiment/bundled.hpp"
#include "navbench/experiment/queries/generated_scenario.hpp"
#include "navbench/formats/convert.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/formats/overwriting.hpp"
#include "navbench/load.hpp"
#include "navbench/support/output_file.hpp"
#include "navbench/world/clearance.hpp"
#include "navbench/world/islands.hpp"
#include "navbench/world/octree.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

namespace fs = std::filesystem;
using detail::BitRows;
using detail::Map;
using Paths = std::vector<fs::path>;
using Size = std::array<int, 3>;
using Bytes = py::array_t<std::uint8_t, py::array::c_style>;

Extent to_extent(Size size) { return {size[0], size[1], size[2]}; }

World grid_from_letters(int width, int height, std::string_view letters) {
  return Grid(width, height, letters);
}

/// `blocked[z, y, x / 8]` has bit x % 8 set for a blocked voxel.
World voxels_from_bits(Size size, const Bytes& blocked) {
  VoxelsBuilder builder(to_extent(size));
  const auto bytes = blocked.unchecked<3>();
  for (int z = 0; z < bytes.shape(0); ++z) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    for (int y = 0; y < bytes.shape(1); ++y) {
      for (int byte = 0; byte < bytes.shape(2); ++byte) {
        // Adding its lowest bit to a word clears its lowest run of ones.
        for (unsigned bits = bytes(z, y, byte); bits != 0; bits &= bits + (bits & -bits)) {
          const int first = std::countr_zero(bits);
          const int last = first + std::countr_one(bits >> first) - 1;
          builder.fill({{8 * byte + first, y, z}, {8 * byte + last, y, z}}, /*blocked=*/true);
        }
      }
    }
  }
  return std::move(builder).build();
}

/// The map, the files that were read, the notes and the warnings.
py::tuple load(const fs::path& typed, const fs::path& bundled, const Rules& rules,
               std::string_view limits, const LevelOptions& level) {
  Lines notes;
  const fs::path file = detail::find_file(typed, bundled, collect_in(notes));
  const auto [world, files, warnings] =
      run_task([file, level, terrain = rules.terrain, allowed = Limits().with(limits)](Task&) {
        Lines said;
        Paths read{file};
        const Map loaded = detail::load_map(
            file, {.terrain = terrain,
                   .warn = collect_in(said),
                   .limits = allowed,
                   .level = level,
                   .on_named_file = [&read](const fs::path& named) { read.push_back(named); }});
        return std::tuple(loaded, read, said);
      });
  return py::make_tuple(world, files, to_texts(notes), to_texts(warnings));
}

void spare(const Paths& inputs, const fs::path& output) {
  for (const fs::path& input : inputs) detail::refuse_to_overwrite(input.string(), output.string());
}

/// The notes and the cautions.
py::tuple save_map(const Map& map, const fs::path& file, const Rules& rules, const Lines& given,
                   std::string_view limits) {
  detail::check_writable(file);
  const auto saved = run_task([=, allowed = Limits().with(limits)](Task&) {
    return detail::convert_map(map, file, rules, given, allowed);
  });
  detail::write_files(saved.files);
  return py::make_tuple(to_texts(saved.remark.empty() ? Lines() : Lines{saved.remark}),
                        to_texts(saved.cautions));
}

py::tuple default_size(const std::string& kind) {
  const detail::Generator generator = detail::find_generator(kind);
  const auto [width, height, depth] = generator.default_size;
  if (generator.dimensions() == 2) return py::make_tuple(width, height);
  return py::make_tuple(width, height, depth);
}

Map generate(const std::string& kind, Size size, std::uint64_t seed,
             const std::map<std::string, double>& knobs) {
  const detail::Recipe recipe{to_extent(size), seed, knobs};
  return run_task(
      [kind, recipe](Task&) { return detail::generate_map(detail::find_generator(kind), recipe); });
}

py::bytes letters(const World& world) {
  if (world.grid() == nullptr) throw InputError("voxels have no terrain letters");
  std::string text;
  for (int y = 0; y < world.extent().height; ++y) text += world.grid()->row(y);
  return text;
}

/// The rows of BitRows, one after another. A cell is free only if the rules' body fits there.
py::array_t<BitRows::Word> free_bits(const World& world, const Rules& rules) {
  const BitRows rows = run_task([world, rules](Task&) {
    return BitRows(detail::passable_world(world, rules), rules.terrain);
  });
  return py::array_t<BitRows::Word>(py::ssize_t_cast(rows.words().size()), rows.words().data());
}

/// `ids[z, y, x]` for the box of that size from `low`, with -1 for a blocked cell.
py::array_t<std::int32_t> island_ids(const World& world, const Rules& rules, Size low, Size size) {
  const auto islands = run_task([world, rules](Task&) {
    return detail::Islands(BitRows(detail::passable_world(world, rules), rules.terrain),
                           rules.cut_corners);
  });
  py::array_t<std::int32_t> ids({size[2], size[1], size[0]});
  std::int32_t* out = ids.mutable_data();
  for (int z = low[2]; z < low[2] + size[2]; ++z) {
    for (int y = low[1]; y < low[1] + size[1]; ++y) {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      for (int x = low[0]; x < low[0] + size[0]; ++x) {
        const auto id = islands.id({x, y, z});
        *out++ = id ? static_cast<std::int32_t>(*id) : -1;
      }
    }
  }
  return ids;
}

py::array_t<std::int64_t> octree_leaves(const World& world, int min_leaf) {
  if (world.voxels() == nullptr) throw InputError("a grid has no octree");
  const auto octree =
      run_task([world, min_leaf](Task&) { return detail::Octree(*world.voxels(), min_leaf); });
  return pair_array(octree.leaves(), 3, [](const auto& leaf) { return leaf.box(); });
}

Size size_of(const World& world) {
  return {world.extent().width, world.extent().height, world.extent().depth};
}

}  // namespace

void bind_worlds(py::module_& module) {
  py::class_<Map>(module, "Map")
      .def(py::init<World>())
      .def("dimensions", [](const Map& map) { return map->dimensions(); })
      .def("cells", [](const Map& map) { return map->cells(); })
      .def("hash", [](const Map& map) { return map->hash(); })
      .def("resolved", [](const Map& map, const Rules& rules) { return map->resolved(rules); });
  py::class_<World>(module, "World")
      .def("dimensions", &World::dimensions)
      .def("size", size_of)
      .def("version", &World::version)
      .def("edited", [](const World& world, Corners box,
                        bool blocked) { return world.edited(to_box(box), blocked); })
      .def("letters", letters)
      .def("legend", &World::legend)
      .def("with_legend", &World::with_legend)
      .def("free_bits", free_bits)
      .def("island_ids", island_ids)
      .def("octree_leaves", octree_leaves);
  module.def("grid_from_letters", grid_from_letters);
  module.def("voxels_from_bits", voxels_from_bits);
  module.def("load", load);
  module.def("save_map", save_map);
  module.def("spare", spare);
  module.def("spare_scenario_of", [](const fs::path& map, const fs::path& output) {
    detail::spare_scenario_of(map, output.string());
  });
  module.def("find_scenario", find_scenario);
  module.def("default_size", default_size);
  module.def("generate", generate);
}

}  // namespace navbench::python
