#pragma once

#include "Core/Mesh/MeshGaps.h"
#include "Core/MeshLod/MeshPatch.h"
#include "Representations/Mesh/DrawnPart.h"

namespace hillshade {

/// The shape of a scene's meshes, as pieces that can be taken out one at a time, on any thread.
class DrawnMeshes {
public:
  struct Piece {
    std::size_t part;
    /// Without one, it is the part's seams.
    std::optional<FaceCluster> cluster;
  };

  /// All ranks make it together.
  explicit DrawnMeshes(std::shared_ptr<const Terrain> drawn);

  /// Places the points, and makes the pieces. `lift` is as for a Drawable.
  void Arrange(std::optional<double> lift, bool globe);

  const Terrain& GetTerrain() const { return *terrain; }
  const std::vector<DrawnPart>& Parts() const { return parts; }
  const CellCorners& Corners() const { return corners; }
  const std::vector<Piece>& Pieces() const { return pieces; }
  /// Which way is up where they are drawn.
  const MeshFrame& Frame() const { return frame; }
  /// Its box may leave out a wild node.
  const PointSpread& Spread() const { return spread; }

  /// Nothing if the piece is out of sight.
  std::optional<MeshDetail> DetailOf(const Piece& piece, const Projection& camera) const;
  /// Its nodes are numbered within its part.
  MeshPatch PatchOf(const Piece& piece) const;

private:
  double HeightAt(const DrawnPart& drawn, Index point) const;
  void AddGaps();
  void CutAcrossDateLine(DrawnPart& drawn) const;
  void AddSeam(DrawnPart& drawn, const std::vector<SeamFaces::Point>& face, Index cell) const;
  /// From the input's points to the places where they are drawn.
  void Lift(const Ground& ground, const double* heights, Index count, Vector3* points) const;
  PlaceNodes PlacerOf(const DrawnPart& drawn) const;
  void FrameHeights();

  std::shared_ptr<const Terrain> terrain;
  const Survey& survey;
  std::vector<DrawnPart> parts;
  CellCorners corners;
  double rise = 0;
  bool onGlobe = false;
  MeshFrame frame;
  std::vector<Piece> pieces;
  Index faceCount = 0;
  PointSpread spread;
};

} // namespace hillshade
