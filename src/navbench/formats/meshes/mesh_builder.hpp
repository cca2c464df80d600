// Gathers the parts of a file into one mesh, within the limits.
#pragma once

#include <optional>

#include "navbench/core/load_options.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {

/// Faces with any number of corners.
struct Polygons {
  std::vector<Position> vertices{};
  /// The vertices of each face in turn, and how many each has.
  std::vector<std::uint32_t> corners{};
  std::vector<std::uint32_t> sizes{};
  /// Whether the file held the coordinates in 32 bits.
  bool are_floats = false;
};

/// Where it takes each axis, and the origin.
struct Transform {
  Position x{1, 0, 0};
  Position y{0, 1, 0};
  Position z{0, 0, 1};
  Position origin{};

  Position turned(Position way) const { return x * way.x + y * way.y + z * way.z; }
  Position operator()(Position point) const { return turned(point) + origin; }
  Transform operator*(const Transform& first) const {
    return {turned(first.x), turned(first.y), turned(first.z), (*this)(first.origin)};
  }
  /// A mirror turns each triangle's back to the front.
  bool mirrors() const;
};

/// Its warnings and the InputError that it may throw name no file.
class MeshBuilder {
 public:
  MeshBuilder(const Limits& limits, WarningHandler warn)
      : limits_(limits), warn_(std::move(warn)) {}

  /// A small file can ask for much, so this comes before whatever is allocated on its word.
  void check_room(double bytes) const;
  /// The same, for what stays allocated.
  void take_room(double bytes);
  /// The bytes of a part, each time that it is added.
  static double size_of(const Mesh& part);

  /// As triangles, without the vertices that none uses.
  Mesh cut(const Polygons& polygons);
  /// Tells of vertices that the file held in 32 bits, before any transform.
  void note_floats(const Mesh& part);
  void add(const Mesh& part, const Transform& transform);
  /// For a file that is one part.
  void add(const Polygons& polygons);

  void warn(const std::string& cause) const;
  /// It has a triangle.
  Mesh finish() &&;

 private:
  /// How far some vertices lie from the origin, and from the first of them.
  struct Reach {
    std::optional<Position> first{};
    double farthest = 0;
    double size = 0;

    void add(Position vertex);
    /// The step between floats out there, if it is too coarse for the size.
    std::optional<float> coarse_step() const;
  };

  Limits limits_;
  WarningHandler warn_;
  Mesh mesh_;
  double bytes_ = 0;
  Reach floats_;
  std::size_t crossed_faces_ = 0;
  Position first_crossed_;
};

}  // namespace navbench::detail
