#include "navbench/formats/meshes/mesh_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "navbench/core/error.hpp"
#include "navbench/formats/meshes/faces.hpp"

namespace navbench::detail {
namespace {

void check_vertex(Position at) {
  if (std::abs(at.x) + std::abs(at.y) + std::abs(at.z) < 1e30) return;
  throw InputError("a vertex has a coordinate that is no number, or is far too large");
}

Mesh without_unused(const std::vector<Position>& vertices, Triangles triangles) {
  constexpr std::uint32_t unused = UINT32_MAX;
  std::vector<std::uint32_t> places(vertices.size(), unused);
  Mesh mesh{.triangles = std::move(triangles)};
  for (auto& triangle : mesh.triangles) {
    for (std::uint32_t& corner : triangle) {
      if (places[corner] == unused) {
        places[corner] = mesh.vertices.size();
        mesh.vertices.push_back(vertices[corner]);
      }
      corner = places[corner];
    }
  }
  return mesh;
}

/// What to take off a georeferenced level, so that floats can hold it.
Position offset_for(Position first) {
  const auto far_part = [](double at) { return std::abs(at) > 0x1p15 ? std::round(at) : 0; };
  return {far_part(first.x), far_part(first.y), far_part(first.z)};
}

double as_float(double number) {
  // Where g++ 12 packs two such round trips into a vector, it leaves out the rounding.
  const volatile auto rounded = static_cast<float>(number);
  return rounded;
}

}  // namespace

bool Transform::mirrors() const { return dot(front_of({Position{}, x, y}), z) < 0; }

void MeshBuilder::Reach::add(Position vertex) {
  if (!first) first = vertex;
  farthest = std::max(farthest, std::sqrt(dot(vertex, vertex)));
  size = std::max(size, std::sqrt(dot(vertex - *first, vertex - *first)));
}

std::optional<float> MeshBuilder::Reach::coarse_step() const {
  constexpr double finest_share = 1e-4;
  const auto far = static_cast<float>(farthest);
  const float step = std::nextafter(far, INFINITY) - far;
  return size > 0 && step > finest_share * size ? std::optional(step) : std::nullopt;
}

void MeshBuilder::check_room(double bytes) const {
  const double all = bytes_ + bytes;
  if (all <= static_cast<double>(limits_.memory_bytes)) return;
  throw InputError("its triangles need more memory than " +
                   limit_and_remedy(limits_, &Limits::memory_bytes,
                                    static_cast<std::uint64_t>(std::min(all, 0x1p62))));
}

void MeshBuilder::take_room(double bytes) {
  check_room(bytes);
  bytes_ += bytes;
}

double MeshBuilder::size_of(const Mesh& part) {
  return static_cast<double>(std::span(part.vertices).size_bytes() +
                             std::span(part.triangles).size_bytes());
}

Mesh MeshBuilder::cut(const Polygons& polygons) {
  for (const std::uint32_t corner : polygons.corners) check_vertex(polygons.vertices[corner]);
  Triangles triangles;
  std::span<const std::uint32_t> rest = polygons.corners;
  for (const std::uint32_t size : polygons.sizes) {
    if (size == 0) throw InputError("the mesh is corrupt: a face has no corners");
    if (!cut_face(polygons.vertices, rest.first(size), triangles) && crossed_faces_++ == 0) {
      first_crossed_ = polygons.vertices[rest.front()];
    }
    rest = rest.subspan(size);
  }
  Mesh part = without_unused(polygons.vertices, std::move(triangles));
  if (polygons.are_floats) note_floats(part);
  return part;
}

void MeshBuilder::note_floats(const Mesh& part) {
  for (const Position vertex : part.vertices) floats_.add(vertex);
}

void MeshBuilder::add(const Mesh& part, const Transform& transform) {
  take_room(size_of(part));
  if (mesh_.vertices.size() + part.vertices.size() > UINT32_MAX) {
    throw InputError(fmt::format("a mesh may have at most {} vertices", UINT32_MAX));
  }
  const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
  for (const Position vertex : part.vertices) {
    check_vertex(mesh_.vertices.emplace_back(transform(vertex)));
  }
  const int second = transform.mirrors() ? 2 : 1;
  for (const auto& corners : part.triangles) {
    mesh_.triangles.push_back(
        {first + corners[0], first + corners[second], first + corners[3 - second]});
  }
}

void MeshBuilder::add(const Polygons& polygons) {
  Mesh part = cut(polygons);
  if (part.vertices.empty()) return;
  // Some formats hold only floats. Rounding the others alike gives a level the same cells in all.
  const Position offset = offset_for(polygons.vertices[polygons.corners.front()]);
  Reach reach;
  for (const Position vertex : part.vertices) reach.add(vertex - offset);
  if (!polygons.are_floats && !reach.coarse_step()) {
    for (Position& vertex : part.vertices) {
      const auto [x, y, z] = vertex - offset;
      vertex = Position{as_float(x), as_float(y), as_float(z)} + offset;
    }
  }
  add(part, {});
}

void MeshBuilder::warn(const std::string& cause) const { warn_(cause); }

Mesh MeshBuilder::finish() && {
  if (mesh_.triangles.empty()) throw InputError("the mesh has no faces");
  if (const auto step = floats_.coarse_step()) {
    warn(fmt::format(
        "it lies so far from the origin that its vertices are only right to within {}; export it "
        "nearer the origin",
        *step));
  }
  if (crossed_faces_ > 0) {
    const auto [x, y, z] = first_crossed_;
    warn(fmt::format(
        "the outline of the face at {:g},{:g},{:g}{} crosses itself, so its triangles may cover "
        "too much; mend it, or export triangles",
        x, y, z, crossed_faces_ > 1 ? fmt::format(", and of {} more,", crossed_faces_ - 1) : ""));
  }
  return std::move(mesh_);
}

}  // namespace navbench::detail
