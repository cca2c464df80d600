// The steps of a search by Detour, which tells no one of them. They are read off its node pool.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNode.h>

#include <algorithm>
#include <vector>

#include "navbench/algorithms/navmesh/detour_mesh.hpp"
#include "navbench/core/trace.hpp"

namespace navbench::detail {

class DetourSteps {
 public:
  /// Call it when the search has begun, and after each single iteration. The goal's is no step.
  void observe(const DetourMesh& mesh, dtNodePool& pool, dtPolyRef goal) {
    const auto taken = std::ranges::find_if_not(open_, is_open);
    if (taken != open_.end()) {
      const dtNode& node = **taken;
      open_.erase(taken);
      if (node.id == goal) return;
      const Position at = mesh.on_map(node.pos);
      pending_.push_back({TraceEvent::Kind::expand, at, at, node.cost, node.total});
      note_reopened(mesh.mesh(), pool, node.id);
    }
    while (seen_ < pool.getNodeCount()) {
      const dtNode* node = pool.getNodeAtIdx(++seen_);
      const dtNode* parent = node->pidx != 0 ? pool.getNodeAtIdx(node->pidx) : node;
      pending_.push_back({TraceEvent::Kind::generate, mesh.on_map(node->pos),
                          mesh.on_map(parent->pos), node->cost, node->total});
      open_.push_back(node);
    }
  }

  /// Hands over what has been observed since the last time.
  void flush(Trace& trace) {
    trace.insert(trace.end(), pending_.begin(), pending_.end());
    pending_.clear();
  }

 private:
  static bool is_open(const dtNode* node) { return (node->flags & DT_NODE_OPEN) != 0; }

  void note_reopened(const dtNavMesh& mesh, dtNodePool& pool, dtPolyRef expanded) {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    mesh.getTileAndPolyByRefUnsafe(expanded, &tile, &polygon);
    for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
      const dtNode* node = pool.findNode(tile->links[link].ref, 0);
      if (node != nullptr && static_cast<int>(pool.getNodeIdx(node)) <= seen_ && is_open(node) &&
          std::ranges::find(open_, node) == open_.end()) {
        open_.push_back(node);
      }
    }
  }

  std::vector<const dtNode*> open_;
  int seen_ = 0;
  Trace pending_;
};

}  // namespace navbench::detail
