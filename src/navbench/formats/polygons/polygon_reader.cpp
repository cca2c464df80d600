// Reads a .mesh file, and holds it to all that a PolygonMesh promises.
#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>
#include <utility>

#include "navbench/core/text.hpp"
#include "navbench/domain/polygons/polygon_measures.hpp"
#include "navbench/formats/polygons/polygon_file.hpp"
#include "navbench/support/text_reader.hpp"

namespace navbench::detail {
namespace {

using Index = PolygonMesh::Index;
constexpr Index wall = PolygonMesh::wall;

/// The numbers of one row. It begins a line and ends one, and may run over several.
class MeshRow {
 public:
  MeshRow(TextReader& text, std::string_view kind, std::int64_t number = -1)
      : text_(&text), kind_(kind), number_(number), line_(text.line_number()) {}

  std::size_t line() const { return line_; }
  void skip() { next_field(); }
  int integer(std::string_view what) { return text_->integer(next_field(), what); }
  double real(std::string_view what) { return text_->real(next_field(), what); }

  void finish() {
    if (field_ < text_->fields().size())
      fail("has numbers left over: is a count wrong, here or at the top of the file?");
    next_line();
  }

  [[noreturn]] void fail(const std::string& cause) const {
    const std::size_t last = text_->line_number();
    text_->fail(
        line_,
        fmt::format("{}{} {}", name(),
                    last == line_
                        ? ""
                        : fmt::format(", whose row is short and so runs on to line {},", last),
                    cause));
  }

 private:
  std::string name() const {
    return number_ < 0 ? std::string(kind_) : fmt::format("{} {}", kind_, number_);
  }
  void next_line() {
    text_->next();
    text_->skip_comments();
    field_ = 0;
  }
  std::size_t next_field() {
    if (field_ == text_->fields().size()) next_line();
    if (text_->at_end()) {
      text_->fail(
          fmt::format("the file ends before {} does: is it cut off, or is a count wrong?", name()));
    }
    return field_++;
  }

  TextReader* text_;
  std::string_view kind_;
  std::int64_t number_;
  std::size_t line_;
  std::size_t field_ = 0;
};

class Reader {
 public:
  Reader(TextReader& text, const Limits& limits) : text_(text), limits_(limits) {}

  PolygonMesh read() && {
    read_header();
    while (all_.vertices.size() < vertices_) read_vertex();
    while (all_.faces() < faces_) read_face();
    if (text_.at_number_row()) {
      text_.fail(
          fmt::format("there are more rows than the {} vertices and {} faces that the file "
                      "declares",
                      vertices_, faces_));
    }
    PolygonMesh mesh = traversable_part();
    if (mesh.faces() == 0) text_.fail_file("no face is traversable");
    const double rounding = mesh.rounding();
    for (Index face = 0; face < faces_; ++face) {
      // An obstacle's faces are dropped, so their shape is of no account.
      if (kept_as_[face] == wall) continue;
      if (const std::string fault = shape_fault(all_, face, rounding); !fault.empty())
        fail(face, fault);
    }
    sort_corners();
    for (Index face = 0; face < faces_; ++face) check_links(face);
    check_mentions();
    return mesh;
  }

 private:
  /// A face that a vertex's row lists, in version 2.
  struct Mention {
    Index vertex;
    Index face;
    std::size_t line;
  };

  void read_header() {
    text_.skip_comments();
    if (text_.keyword() != "mesh") {
      text_.fail(
          fmt::format("this is not a polygon mesh, which begins with the word mesh: it has {}",
                      quote(text_.line())));
    }
    MeshRow row(text_, "the header");
    row.skip();
    const int version = row.integer("the version");
    if (version != 2 && version != 3)
      text_.fail(fmt::format("this is version {} of .mesh, and navbench reads 2 and 3", version));
    first_ = version - 2;
    const int vertices = row.integer("the number of vertices");
    const int faces = row.integer("the number of faces");
    if (vertices < 3 || faces < 1) {
      text_.fail(fmt::format("{} vertices and {} faces make no polygon mesh", vertices, faces));
    }
    vertices_ = vertices;
    faces_ = faces;
    check_room(3 * faces_);
    row.finish();
  }

  /// For the mesh, what is made of it here, and its indexes.
  void check_room(std::uint64_t corners) const {
    const std::uint64_t bytes = 64 * vertices_ + 128 * faces_ + 48 * corners;
    if (corners > INT_MAX) text_.fail("the polygon mesh has more edges than navbench can number");
    if (bytes <= limits_.memory_bytes) return;
    text_.fail(fmt::format("a polygon mesh of {} vertices and {} faces is too large for {}",
                           vertices_, faces_,
                           limit_and_remedy(limits_, &Limits::memory_bytes, bytes)));
  }

  /// `number` counts as the file does.
  Index index_of(const MeshRow& row, std::string_view kind, std::int64_t number,
                 std::size_t count) const {
    if (number >= first_ && std::cmp_less(number - first_, count))
      return static_cast<Index>(number - first_);
    row.fail(fmt::format("names {} {}, which is out of range: they are {} to {}", kind, number,
                         first_, count - 1 + first_));
  }

  void read_vertex() {
    const auto vertex = static_cast<Index>(all_.vertices.size());
    MeshRow row(text_, "vertex", vertex + first_);
    const Position at{row.real("a vertex's x"), row.real("a vertex's y")};
    if (std::max(std::abs(at.x), std::abs(at.y)) > PolygonMesh::max_coordinate)
      row.fail(fmt::format("has a coordinate beyond {:g}", PolygonMesh::max_coordinate));
    all_.vertices.push_back(at);
    const int count = is_version_3() ? 0 : row.integer("a vertex's number of faces");
    if (count < 0) row.fail(fmt::format("has {} faces", count));
    for (int i = 0; i < count; ++i) {
      const int face = row.integer("a vertex's face");
      if (face != -1)
        mentions_.push_back({vertex, index_of(row, "face", face, faces_), row.line()});
      check_room(mentions_.size());
    }
    row.finish();
  }

  void read_face() {
    MeshRow row(text_, "face", all_.faces() + first_);
    const int traversable = is_version_3() ? row.integer("a face's flag") : 1;
    if (traversable != 0 && traversable != 1)
      row.fail(fmt::format("begins with {}, in place of 1 for traversable or 0", traversable));
    const int count = row.integer("a face's number of vertices");
    if (count < 3) row.fail(fmt::format("has {} vertices, and needs at least 3", count));
    const std::size_t first = all_.edges.size();
    check_room(first + count);
    for (int i = 0; i < count; ++i) {
      all_.edges.push_back(
          {index_of(row, "vertex", row.integer("a face's vertex"), vertices_), wall});
    }
    is_open_.resize(all_.edges.size());
    for (int i = 0; i < count; ++i) {
      // The file lists the edge that ends at each vertex.
      const std::size_t edge = first + (i == 0 ? count : i) - 1;
      const std::int64_t number = row.integer("a face's neighbour");
      if (number == first_ - 1) continue;
      all_.edges[edge].neighbour =
          index_of(row, "face", is_version_3() ? std::abs(number) : number, faces_);
      is_open_[edge] = number >= 0;
    }
    all_.first_edge.push_back(static_cast<Index>(all_.edges.size()));
    kept_as_.push_back(traversable == 1 ? kept_++ : wall);
    lines_.push_back(row.line());
    row.finish();
  }

  PolygonMesh traversable_part() const {
    PolygonMesh mesh{.vertices = all_.vertices};
    for (Index face = 0; face < faces_; ++face) {
      if (kept_as_[face] == wall) continue;
      for (Index edge = all_.first_edge[face]; edge < all_.first_edge[face + 1]; ++edge) {
        const auto [vertex, neighbour] = all_.edges[edge];
        mesh.edges.push_back({vertex, is_open_[edge] ? kept_as_[neighbour] : wall});
      }
      mesh.first_edge.push_back(static_cast<Index>(mesh.edges.size()));
    }
    return mesh;
  }

  auto vertex_of() const {
    return [this](Index edge) { return all_.edges[edge].vertex; };
  }
  std::span<Index> sorted_edges(Index face) {
    return {by_vertex_.data() + all_.first_edge[face],
            by_vertex_.data() + all_.first_edge[face + 1]};
  }
  /// So that a face with very many neighbours is not read once for each.
  void sort_corners() {
    by_vertex_.resize(all_.edges.size());
    std::iota(by_vertex_.begin(), by_vertex_.end(), 0);
    for (Index face = 0; face < faces_; ++face)
      std::ranges::sort(sorted_edges(face), {}, vertex_of());
  }
  std::optional<Index> edge_from(Index face, Index vertex) {
    const auto found = std::ranges::equal_range(sorted_edges(face), vertex, {}, vertex_of());
    return found.empty() ? std::nullopt : std::optional(found.front());
  }

  void check_links(Index face) {
    for (Index edge = all_.first_edge[face]; edge < all_.first_edge[face + 1]; ++edge) {
      const Index from = all_.edges[edge].vertex;
      const Index to = all_.edges[all_.next_edge(face, edge)].vertex;
      const Index other = all_.edges[edge].neighbour;
      if (other == wall) continue;
      const auto fail_link = [&](std::string_view kind, const std::string& cause) {
        fail(face,
             fmt::format("has a {} link: it names face {} across its edge from vertex {} to "
                         "{}, but that face, on line {}, {}",
                         kind, other + first_, from + first_, to + first_, lines_[other], cause));
      };
      const auto back = edge_from(other, to);
      if (!back || all_.edges[all_.next_edge(other, *back)].vertex != from) {
        fail_link("crossed", fmt::format("has no edge from {} to {}", to + first_, from + first_));
      } else if (all_.edges[*back].neighbour != face) {
        fail_link("one-sided", "does not name it there");
      } else if (is_open_[edge] && !is_open_[*back] && kept_as_[face] != wall &&
                 kept_as_[other] != wall) {
        fail_link("one-sided", "says that the edge cannot be crossed");
      }
    }
  }

  void check_mentions() {
    for (const auto [vertex, face, line] : mentions_) {
      if (edge_from(face, vertex)) continue;
      text_.fail(line, fmt::format("vertex {} has a crossed link: it names face {}, but that face, "
                                   "on line {}, does not have it",
                                   vertex, face, lines_[face]));
    }
  }

  [[noreturn]] void fail(Index face, const std::string& cause) const {
    text_.fail(lines_[face], fmt::format("face {} {}", face + first_, cause));
  }
  bool is_version_3() const { return first_ == 1; }

  TextReader& text_;
  Limits limits_;
  /// What the file counts from.
  std::int64_t first_ = 0;
  /// As declared.
  std::size_t vertices_ = 0;
  std::size_t faces_ = 0;
  /// Every face of the file, with every neighbour that it names.
  PolygonMesh all_;
  /// For each edge, whether it can be crossed.
  std::vector<bool> is_open_;
  /// Each face's edges, in the order of their vertices' numbers.
  std::vector<Index> by_vertex_;
  /// For each face, its number among the traversable ones or `wall`, and its line.
  std::vector<Index> kept_as_;
  std::vector<std::size_t> lines_;
  Index kept_ = 0;
  std::vector<Mention> mentions_;
};

}  // namespace

std::string shape_fault(const PolygonMesh& mesh, Index face, double rounding) {
  double turning = 0;
  bool is_flat = true;
  bool turns_back = false;
  Position dent;
  double depth = 0;
  for (Index edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge) {
    const Index next = mesh.next_edge(face, edge);
    const Position a = mesh.vertices[mesh.edges[edge].vertex];
    const Position b = mesh.vertices[mesh.edges[next].vertex];
    const Position c = mesh.vertices[mesh.edges[mesh.next_edge(face, next)].vertex];
    if (distance(a, b) == 0) return fmt::format("has an edge of no length, at {},{}", a.x, a.y);
    const double leftward = 2 * triangle_area(a, b, c);
    const double onward = dot(b - a, c - b);
    turning += std::atan2(leftward, onward);
    is_flat &= leftward == 0;
    turns_back |= leftward == 0 && onward < 0;
    if (leftward < -std::max(depth, onward < 0 ? 0 : rounding) * distance(a, c)) {
      dent = b;
      depth = -leftward / distance(a, c);
    }
  }
  const auto laps = std::lround(turning / (2 * std::numbers::pi));
  if (is_flat) return "has no area: its vertices are in line";
  if (turns_back || std::abs(laps) != 1) return "crosses itself";
  if (laps < 0) return "is clockwise: list its vertices anticlockwise, with x right and y up";
  if (depth > 0) {
    const bool is_slight = depth * depth < 1e-6 * area_of_face(mesh, face);
    return fmt::format("is concave at {},{}, by {:.2g}: faces must be convex{}", dent.x, dent.y,
                       depth,
                       is_slight ? ". If rounding moved a vertex out of line, save the mesh with "
                                   "17 digits, or as triangles"
                                 : "");
  }
  return area_of_face(mesh, face) > 0 ? "" : "has no area";
}

bool is_polygon_mesh(const InputFile& file) {
  // An even number of bytes, for UTF-16.
  constexpr std::size_t enough = 4096;
  try {
    TextReader text({file.name, file.bytes.substr(0, enough)}, {});
    text.skip_comments();
    return text.keyword() == "mesh";
  } catch (const InputError&) {
    return false;
  }
}

PolygonMesh read_polygon_mesh(InputFile file, const LoadOptions& options) {
  TextReader text(std::move(file), options.warn);
  return Reader(text, limits_of(options)).read();
}

}  // namespace navbench::detail
