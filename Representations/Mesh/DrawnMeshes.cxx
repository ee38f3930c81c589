#include "Representations/Mesh/DrawnMeshes.h"

#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Core/Geo/DateLine.h"
#include "Core/Geo/GlobeMap.h"
#include "Core/Mesh/NodeLoads.h"

namespace hillshade {
namespace {

/// Up to this, a rank's meshes are always drawn in full: a coarser level would save nothing.
constexpr Index FewFaces = 300'000;

SeamFaces::Point Between(const SeamFaces::Point& from, const SeamFaces::Point& to, double share) {
  if (share > 0.5) {
    return Between(to, from, 1 - share);
  }
  SeamFaces::Point point = {Vector3(from.point) * (1 - share) + Vector3(to.point) * share,
                            from.height * (1 - share) + to.height * share,
                            {}};
  for (const auto& [end, weight] : {std::pair(&from, 1 - share), std::pair(&to, share)}) {
    for (const auto& [node, own] : end->mix) {
      point.mix.emplace_back(node, static_cast<float>(own * weight));
    }
  }
  return point;
}

} // namespace

DrawnMeshes::DrawnMeshes(std::shared_ptr<const Terrain> drawn)
    : terrain(std::move(drawn)), survey(terrain->GetSurvey()) {
  std::vector<CellLattice> lattices;
  Index size = 0;
  for (const Part& part : terrain->Parts()) {
    if (!part.block.grid && !part.block.mesh.IsCloud()) {
      size += parts.emplace_back(part, size).Points().size;
      faceCount += parts.back().faces.count;
      if (parts.back().lattice) {
        lattices.push_back(*parts.back().lattice);
      }
    }
  }
  corners = CellCorners(lattices, size, survey.frame, Ranks());
  for (DrawnPart& part : parts) {
    CutAcrossDateLine(part);
  }
  AddGaps();
}

double DrawnMeshes::HeightAt(const DrawnPart& drawn, Index point) const {
  return drawn.lattice ? corners.HeightAt(drawn.first + point)
                       : HeightOf(drawn.part->block.mesh, drawn.part->slopes, survey.frame, point);
}

void DrawnMeshes::AddGaps() {
  std::vector<MeshPiece> abutting;
  static const Mesh none; // cells are drawn to their edges, and leave no gaps
  for (const DrawnPart& drawn : parts) {
    abutting.push_back({drawn.lattice ? &none : &drawn.Points(), &drawn.part->slopes, drawn.first,
                        [&drawn](Index cell) { return drawn.Draws(cell); }});
  }
  for (const GapFace& gap :
       FacesInGaps(abutting, survey.frame, survey.ground.IsGeographic(), Ranks())) {
    std::vector<SeamFaces::Point> face;
    for (const GapCorner& corner : gap.corners) {
      face.push_back({corner.point, corner.height, {}});
      for (const Index node : corner.nodes) {
        face.back().mix.emplace_back(node, 0.25F);
      }
    }
    AddSeam(parts[gap.piece], face, gap.cell);
  }
}

// Drawn whole, such a face would be smeared from one edge of the map to the other.
void DrawnMeshes::CutAcrossDateLine(DrawnPart& drawn) const {
  if (!survey.ground.IsGeographic() || (survey.map[0].Length() <= 180 && !drawn.lattice)) {
    return;
  }
  const Mesh& mesh = drawn.Points();
  const int east = survey.frame.EastAxis();
  drawn.skipped.resize(drawn.faces.count);
  drawn.faces.ForEach(0, drawn.faces.count, [&](Index face, const Index* nodes, Index count) {
    Interval longitudes;
    for (Index k = 0; k < count; ++k) {
      longitudes.Include(mesh.Point(nodes[k])[east]);
    }
    if (longitudes.Length() <= 180 || drawn.skipped[face]) {
      return;
    }
    drawn.skipped[face] = true;
    std::vector<SeamFaces::Point> points;
    for (const Index* node = nodes; node != nodes + count; ++node) {
      points.push_back({mesh.Point(*node), HeightAt(drawn, *node), {{drawn.first + *node, 1.0F}}});
      if (std::isnan(points.back().height + points.back().point[0])) {
        return;
      }
    }
    AddSeam(drawn, points, drawn.faces.CellOf(face));
  });
}

void DrawnMeshes::AddSeam(DrawnPart& drawn, const std::vector<SeamFaces::Point>& face,
                          Index cell) const {
  const int east = survey.frame.EastAxis();
  const int north = survey.frame.NorthAxis();
  MapFace whole;
  for (const SeamFaces::Point& corner : face) {
    const auto number = static_cast<Index>(whole.size());
    whole.push_back({number, number, 0, {corner.point[east], corner.point[north]}});
  }
  for (const MapFace& half : survey.ground.IsGeographic() ? CutAtDateLine(whole, survey.map[0])
                                                          : std::vector<MapFace>(1, whole)) {
    drawn.seams.faces.emplace_back(half.size(), cell);
    for (const MapCorner& cut : half) {
      Point3& point =
          drawn.seams.points.emplace_back(Between(face[cut.from], face[cut.to], cut.share)).point;
      point[east] = cut.place[0];
      point[north] = cut.place[1];
    }
  }
}

void DrawnMeshes::Lift(const Ground& ground, const double* heights, Index count,
                       Vector3* points) const {
  const MeshFrame given = survey.frame;
  const bool keepsLevel = !given.heightsFromPoints && !onGlobe;
  for (Index k = 0; k < count; ++k) {
    Vector3& point = points[k];
    const double lifted = heights[k] * rise;
    if (std::isnan(lifted + point[0])) {
      point = {Missing, Missing, Missing};
    } else if (!given.globe) {
      point[given.upAxis] = (keepsLevel ? point[given.upAxis] : 0) + lifted;
    } else {
      point = point * (1 + (given.heightsFromPoints ? (lifted - heights[k]) / point.Length()
                                                    : lifted / given.radius));
    }
  }
  if (onGlobe) {
    std::vector<Point3> bent(points, points + count);
    GlobeMap(ground).Place(bent);
    std::copy(bent.begin(), bent.end(), points);
  }
}

PlaceNodes DrawnMeshes::PlacerOf(const DrawnPart& drawn) const {
  return [this, &drawn](const Index* nodes, Index count, Vector3* places, double* heights) {
    const Mesh& mesh = drawn.Points();
    LoadPoints(mesh, nodes, count, places);
    if (drawn.lattice) {
      std::transform(nodes, nodes + count, heights,
                     [&](Index node) { return HeightAt(drawn, node); });
    } else {
      LoadHeights(mesh, drawn.part->slopes, survey.frame, nodes, count, places, heights);
    }
    Lift(survey.grounds[drawn.part->region], heights, count, places);
  };
}

void DrawnMeshes::Arrange(std::optional<double> lift, bool globe) {
  rise = lift.value_or(0);
  onGlobe = globe;
  frame = survey.frame;
  frame.globe = frame.globe || onGlobe;
  pieces.clear();
  spread = {};
  for (std::size_t number = 0; number < parts.size(); ++number) {
    const DrawnPart& drawn = parts[number];
    Clusters clusters = ClusterFaces(drawn.faces, drawn.skipped, drawn.Points().size,
                                     PlacerOf(drawn), frame, {ThreadCount(), {}});
    spread.Include(clusters.spread);
    for (FaceCluster& cluster : clusters.list) {
      pieces.push_back({number, std::move(cluster)});
    }
    if (!drawn.seams.faces.empty()) {
      const MeshPatch seams = PatchOf(pieces.emplace_back(Piece{number, std::nullopt}));
      for (MeshPatch::Id point = 0; point < seams.PointCount(); ++point) {
        spread.Include(seams.places[point], seams.heights[point]);
      }
    }
  }
  if (rise != 0 && !frame.globe && !frame.heightsFromPoints && !spread.box[0].Empty()) {
    FrameHeights();
  }
}

void DrawnMeshes::FrameHeights() {
  const Interval heights = FramedHeights(*terrain, rise);
  Interval framed;
  for (const DrawnPart& drawn : parts) {
    const double level = drawn.part->block.nodes->GetCenter()[frame.upAxis];
    framed.Include(level + heights.low * rise);
    framed.Include(level + heights.high * rise);
  }
  Interval& up = spread.box[frame.upAxis];
  up = {std::clamp(up.low, framed.low, framed.high), std::clamp(up.high, framed.low, framed.high)};
}

std::optional<MeshDetail> DrawnMeshes::DetailOf(const Piece& piece,
                                                const Projection& camera) const {
  const auto detail = piece.cluster ? piece.cluster->DetailIn(camera, frame) : MeshDetail();
  return detail && faceCount <= FewFaces ? MeshDetail() : detail;
}

MeshPatch DrawnMeshes::PatchOf(const Piece& piece) const {
  const DrawnPart& drawn = parts[piece.part];
  if (piece.cluster) {
    return {drawn.faces, piece.cluster->Faces(), PlacerOf(drawn)};
  }
  MeshPatch patch;
  auto point = drawn.seams.points.begin();
  for (const auto& [count, cell] : drawn.seams.faces) {
    for (const auto end = point + count; point != end; ++point) {
      patch.corners.push_back(patch.PointCount());
      patch.nodes.push_back(point->mix.front().first - drawn.first);
      patch.places.emplace_back(point->point);
      patch.heights.push_back(point->height);
    }
    patch.CloseFace(cell);
  }
  Lift(survey.ground, patch.heights.data(), patch.PointCount(), patch.places.data());
  return patch;
}

} // namespace hillshade
