// The colours of every picture and plot, in C++ and in Python. The hues are from Okabe and Ito's
// and Paul Tol's schemes for colour-blind readers.
#pragma once

#include <array>
#include <cmath>

#include "navbench/render/drawing.hpp"

namespace navbench::detail::palette {

inline constexpr Colour wall{0x45, 0x4a, 0x54};
inline constexpr Colour path{0xd5, 0x5e, 0x00};
inline constexpr Colour frontier{0xaa, 0x33, 0x77};
inline constexpr Colour link{0x4d, 0x62, 0x73};
inline constexpr Colour obstacle{0x00, 0x00, 0x00};
inline constexpr Colour plain_path{0x00, 0x72, 0xb2};
inline constexpr Colour dear{0x8c, 0x51, 0x0a};
inline constexpr Colour cheap{0x5e, 0x4f, 0xa2};
inline constexpr Colour tight{0xc9, 0xcc, 0xd2};
inline constexpr Colour tower{0x00, 0x72, 0xb2};
inline constexpr Colour forbidden{0xe6, 0x9f, 0x00};
/// Meshes are grey and leaves are pale, since every strong hue may be a path's.
inline constexpr Colour navmesh{0xb4, 0xb4, 0xb2};
/// The largest free leaves of an octree, the smallest, and the lines between them.
inline constexpr std::array<Colour, 2> leaves{{{0xfb, 0xf8, 0xec}, {0xe3, 0xd7, 0xae}}};
inline constexpr Colour leaf_edge{0xc4, 0xb8, 0x8e};
inline constexpr Colour high_ground{0xd9, 0xc2, 0x94};
inline constexpr Colour mark{0x00, 0x00, 0x00};
/// The arcs of a graph.
inline constexpr Colour arc{0xb9, 0xbf, 0xc7};
/// An edge that two faces of a polygon mesh share.
inline constexpr Colour mesh_link = navmesh;
/// One that `polyanya` has expanded.
inline constexpr Colour interval{0x00, 0x4c, 0x80};
/// Where a heuristic fails.
inline constexpr Colour slight_flaw{0xfe, 0xc4, 0x4f};
inline constexpr Colour worst_flaw{0xb2, 0x18, 0x2b};

/// From the first expansion to the last.
inline constexpr std::array<Colour, 3> expansions{
    {{0xf5, 0xf0, 0xa8}, {0x8f, 0xd3, 0xbd}, {0x3d, 0x9b, 0xd1}}};
/// In order of size.
inline constexpr std::array<Colour, 8> islands{{{0x77, 0xaa, 0xdd},
                                                {0xee, 0x88, 0x66},
                                                {0xee, 0xdd, 0x88},
                                                {0xff, 0xaa, 0xbb},
                                                {0x99, 0xdd, 0xff},
                                                {0x44, 0xbb, 0x99},
                                                {0xbb, 0xcc, 0x33},
                                                {0xaa, 0xaa, 0x00}}};
/// For algorithms or paths side by side.
inline constexpr std::array<Colour, 7> series{{path,
                                               plain_path,
                                               {0x00, 0x9e, 0x73},
                                               {0xcc, 0x79, 0xa7},
                                               forbidden,
                                               {0x56, 0xb4, 0xe9},
                                               mark}};

/// Few shades keep the runs of an SVG long.
inline constexpr double shades = 64;

inline double stepped(double share) { return std::round(share * shades) / shades; }

/// Light for the first expansion, at share 0, and dark for the last, at 1.
inline Colour order(double share) {
  const auto [first, middle, last] = expansions;
  const double halves = 2 * stepped(share);
  return halves < 1 ? mixed(first, middle, halves) : mixed(middle, last, halves - 1);
}

/// Of the island with this rank by size. The largest keeps its colour to itself, so that no pocket
/// inside it can hide.
inline Colour island(std::size_t rank) {
  return islands[rank == 0 ? 0 : 1 + (rank - 1) % (islands.size() - 1)];
}

/// `ground` under terrain whose `dearness` is from -1, the cheapest, to 1.
inline Colour shaded(Colour ground, double dearness) {
  if (dearness == 0) return ground;
  return mixed(ground, dearness > 0 ? dear : cheap, 0.12 + 0.35 * std::abs(dearness));
}

/// How much of a wall shows through the steps of a search that share its pixel.
inline constexpr double wall_through_steps = 0.75;

/// `steps` on a pixel that would be a wall's colour by this `share`.
inline Colour walled(Colour steps, double share) {
  return mixed(steps, wall, wall_through_steps * share);
}

/// How much the highest ground darkens the steps on it. Its own colour would pass for an early
/// step.
inline constexpr double rise_through_steps = 0.25;

/// `steps` on ground whose `rise` is from 0, the lowest, to 1.
inline Colour raised(Colour steps, double rise) {
  return mixed(steps, dear, rise_through_steps * rise);
}

}  // namespace navbench::detail::palette
