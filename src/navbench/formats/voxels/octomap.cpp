#include "navbench/formats/voxels/octomap.hpp"

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/libraries.hpp"

bool navbench::detail::is_octomap(const InputFile& file) {
  return file.bytes.starts_with("# Octomap OcTree binary file");
}

#if NAVBENCH_HAS_OCTOMAP

#include <fmt/format.h>
#include <octomap/OcTree.h>

#include <algorithm>
#include <climits>
#include <sstream>

#include "navbench/core/text.hpp"
#include "navbench/support/byte_reader.hpp"
#include "navbench/support/text_reader.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

constexpr int tree_depth = 16;

struct OctomapHeader {
  std::uint64_t nodes = 0;
  double resolution = 0;
  std::string_view data{};
};

OctomapHeader read_header(const InputFile& file) {
  const std::string_view bytes = file.bytes;
  if (!is_octomap(file)) {
    // This names a web page or a Git LFS pointer.
    if (bytes.find('\0') == std::string_view::npos) as_text(file);
    throw InputError(file.name, "this is not an OctoMap binary tree");
  }
  const std::size_t end = bytes.find('\n', std::min(bytes.find("\ndata"), bytes.size()) + 1);
  if (end == std::string_view::npos)
    throw InputError(file.name, "the file is cut off in its header");
  OctomapHeader header{.data = bytes.substr(end + 1)};
  for (TextReader text({file.name, std::string(bytes.substr(0, end))}, {}); !text.at_end();
       text.next()) {
    const std::string key = text.keyword();
    if (key != "size" && key != "res") continue;
    if (text.fields().size() != 2) text.fail(key + " takes one number");
    if (key == "size") header.nodes = std::max(text.integer(1, "the size"), 0);
    if (key == "res") header.resolution = text.real(1, "the resolution");
  }
  if (header.nodes == 0) throw InputError(file.name, "the tree is empty");
  if (header.resolution <= 0) throw InputError(file.name, "the header needs a res above 0");
  return header;
}

/// The library checks neither the end of its data nor the depth, and prints what it dislikes. A
/// node is two bits for each child, both of which are set if that has children too.
std::uint64_t count_nodes_below(ByteReader& data, int depth) {
  if (depth == tree_depth) data.fail("the file is corrupt: its tree is too deep");
  unsigned children = data.uint8();
  children |= unsigned{data.uint8()} << 8;
  std::uint64_t count = 0;
  for (; children != 0; children >>= 2) {
    if ((children & 3) != 0) ++count;
    if ((children & 3) == 3) count += count_nodes_below(data, depth + 1);
  }
  return count;
}

/// Calls `visit(box, is_occupied)` for each leaf. Among cells, y runs the other way.
template <class Visit>
void for_each_leaf(const octomap::OcTree& tree, Visit visit) {
  constexpr int centre = 1 << (tree_depth - 1);
  for (auto leaf = tree.begin_leafs(), end = tree.end_leafs(); leaf != end; ++leaf) {
    const octomap::OcTreeKey key = leaf.getIndexKey();
    const int more = (1 << (tree_depth - leaf.getDepth())) - 1;
    const Cell low{key[0] - centre, centre - key[1] - more, key[2] - centre};
    visit(Box{low, low + Cell{more, more, more}}, tree.isNodeOccupied(*leaf));
  }
}

}  // namespace

LoadedMap read_octomap(const InputFile& file, bool unknown_is_free, const Limits& limits) {
  const OctomapHeader header = read_header(file);
  ByteReader data(file.name, header.data);
  if (1 + count_nodes_below(data, 0) != header.nodes) {
    data.fail("the file is corrupt: its tree does not have the size that its header gives");
  }
  // A node, and its share of the pointers to it.
  constexpr std::uint64_t node_bytes = 64;
  if (header.nodes * node_bytes > limits.memory_bytes) {
    data.fail("its tree needs more memory than " +
              limit_and_remedy(limits, &Limits::memory_bytes, header.nodes * node_bytes));
  }
  octomap::OcTree tree(header.resolution);
  std::istringstream stream{std::string(header.data)};
  tree.readBinaryData(stream);

  Box known{{INT_MAX, INT_MAX, INT_MAX}, {INT_MIN, INT_MIN, INT_MIN}};
  for_each_leaf(tree, [&](Box box, bool /*is_occupied*/) { known = hull(known, box); });
  const Cell low = known.low;
  const Extent extent = extent_of(known);
  try {
    check_map_size(extent, 3, limits);
  } catch (const InputError& error) {
    data.fail(error.cause());
  }
  VoxelsBuilder builder(extent, /*blocked=*/!unknown_is_free);
  std::uint64_t unknown = extent.cells();
  for_each_leaf(tree, [&](Box box, bool is_occupied) {
    unknown -= extent_of(box).cells();
    builder.fill({box.low - low, box.high - low}, is_occupied);
  });
  const Position origin = Position{low.x + 0.5, 0.5 - low.y, low.z + 0.5} * header.resolution;
  LoadedMap loaded(
      World(std::move(builder).build())
          .with_level(std::make_shared<const Level>(Level{{origin, header.resolution, Up::z}})));
  loaded.unknown_cells = unknown;
  return loaded;
}

}  // namespace navbench::detail

#else

navbench::detail::LoadedMap navbench::detail::read_octomap(const InputFile& file, bool,
                                                           const Limits&) {
  throw InputError(file.name, "reading a .bt file " + needs(Library::octomap));
}

#endif
