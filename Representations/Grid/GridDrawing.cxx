#include "Representations/Grid/GridDrawing.h"

#include "Bridge/Pipeline/Ghosts.h"
#include "Bridge/Ranks/Threads.h"

#include <vtkMatrix4x4.h>

namespace hillshade {
namespace {

PieceInWhole PieceInWholeOf(const Block& block, const Grid& lattice,
                            const std::array<Index, 2>& first, const Gaps& gaps) {
  PieceInWhole inWhole = {&lattice, first, OwnedNodes(block)};
  for (int axis = 0; axis < 2; ++axis) {
    // Where the edge is made of ghosts, the rank that owns them draws the gap.
    const Index last = (axis == 0 ? block.Columns() : block.Rows()) - 1;
    inWhole.gaps[axis] = {inWhole.drawn[axis].begin == 0 ? gaps[axis][0] : 0,
                          inWhole.drawn[axis].Last() == last ? gaps[axis][1] : 0};
  }
  inWhole.drawn = inWhole.drawn.Moved(first[0], first[1]);
  return inWhole;
}

const FineDrape* DrapeOn(const Scene& scene, const Grid& lattice) {
  const bool hasCells = lattice.columns.Size() > 1 && lattice.rows.Size() > 1;
  return scene.derived && hasCells ? scene.derived->Fine() : nullptr;
}

} // namespace

GridDrawing::GridDrawing(const Scene& scene, const Part& source, const Grid& lattice,
                         const std::array<Index, 2>& first, const Gaps& gaps)
    : GridDrawing(scene, source, PieceInWholeOf(source.block, lattice, first, gaps),
                  DrapeOn(scene, lattice)) {}

GridDrawing::GridDrawing(const Scene& scene, const Part& source, const PieceInWhole& place,
                         const FineDrape* drape)
    : part(source), inWhole(place), tiles(source.surface, inWhole, drape), terrain(*scene.terrain),
      level(scene.level.value_or(source.block.orientation.level)) {}

DrawList GridDrawing::Plan(const Projection& projection, double coarseness) {
  return PlanDrawList(*patches, projection, coarseness);
}

bool GridDrawing::SetLook(const Appearance& look) {
  return tiles.SetLook(look, {ThreadCount(), {}});
}

void GridDrawing::Bake(const std::vector<Tile*>& missing) {
  tiles.Bake(missing, {ThreadCount(), {}});
}

void GridDrawing::SetLift(double lift) {
  const Grid& grid = *inWhole.lattice;
  const GridOrientation& orientation = part.block.orientation;
  const Point2 origin = grid.Position(0, 0);
  framed = FramedHeights(terrain, lift);
  const auto setRow = [&](std::size_t row, const std::array<double, 4>& values) {
    std::copy(values.begin(), values.end(), &toDataset[4 * row]);
  };
  setRow(orientation.frame.EastAxis(), {grid.alongRow[0], grid.alongColumn[0], 0, origin[0]});
  setRow(orientation.frame.NorthAxis(), {grid.alongRow[1], grid.alongColumn[1], 0, origin[1]});
  setRow(orientation.frame.upAxis, {0, 0, lift, level + lift * patches->Datum()});
  setRow(3, {0, 0, 0, 1});
}

Point3 GridDrawing::ToDataset(const Point3& local) const {
  double point[] = {local[0], local[1], local[2], 1};
  vtkMatrix4x4::MultiplyPoint(toDataset.data(), point, point);
  return {point[0], point[1], point[2]};
}

void GridDrawing::IncludeBounds(vtkBoundingBox& bounds) const {
  const QuadKey whole = {patches->TopLevel(), 0, 0};
  if (const auto box = patches->BoxOf(whole, true)) {
    auto [x, y, z] = patches->WithGaps(whole, *box);
    // A wild node must not send the camera far away.
    z = {std::max(z.low, framed.low - patches->Datum()),
         std::min(z.high, framed.high - patches->Datum())};
    for (int corner = 0; corner < 8; ++corner) {
      bounds.AddPoint(ToDataset({corner & 1 ? x.high : x.low, corner & 2 ? y.high : y.low,
                                 corner & 4 ? z.high : z.low})
                          .data());
    }
  }
}

} // namespace hillshade
