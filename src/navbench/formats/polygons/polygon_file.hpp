// Polyanya's .mesh: "mesh", a version, the counts, the vertices, and then the faces with their
// neighbours. Version 3 also lists faces that cannot be walked on. docs/formats.md has the rows.
#pragma once

#include <string>

#include "navbench/support/input_file.hpp"
#include "navbench/world/polygon_mesh.hpp"

namespace navbench::detail {

/// What keeps a face from being convex and anticlockwise, as in "is concave at 1,2". Empty if
/// nothing does.
std::string shape_fault(const PolygonMesh& mesh, PolygonMesh::Index face, double rounding);

bool is_polygon_mesh(const InputFile& file);

/// Reads version 2 or 3, and keeps the faces that are traversable. Throws InputError.
PolygonMesh read_polygon_mesh(InputFile file, const LoadOptions& options);

/// As version 2, without the vertices that no face has. Every number reads back exactly.
std::string format_polygon_mesh(const PolygonMesh& mesh);

}  // namespace navbench::detail
