#pragma once

#include "Core/Mesh/Mesh.h"
#include "Core/Ranks/Communicator.h"

namespace hillshade {

/// One of this rank's meshes. Only curvilinear grids have gaps.
struct MeshPiece {
  const Mesh* mesh = nullptr;
  const MeshSlopes* slopes = nullptr;
  /// The number that its first node has among all that this rank draws.
  Index first = 0;
  /// Whether a cell is drawn here.
  std::function<bool(Index cell)> isDrawn;
};

/// The mean of up to four nodes around a gap.
struct GapCorner {
  Point3 point{};
  double height = 0;
  /// The nodes to take colours from. The first is the piece's own, and also replaces any node that
  /// is on another rank.
  std::array<Index, 4> nodes{};
};

struct GapFace {
  /// The piece, and its cell beside the face.
  std::size_t piece = 0;
  Index cell = 0;
  std::array<GapCorner, 4> corners;
};

/// Pieces that share no nodes leave a gap one cell wide. Returns the faces with which each of this
/// rank's pieces fills its half. Two pieces are neighbours where a row or column of one, continued
/// by a step, meets a node of the other. Collective.
std::vector<GapFace> FacesInGaps(const std::vector<MeshPiece>& mine, const MeshFrame& frame,
                                 bool geographic, const Communicator& communicator);

} // namespace hillshade
