#include "Representations/Grid/GridDrawing.h"

#include "Bridge/Pipeline/Ghosts.h"
#include "Bridge/Ranks/Threads.h"

#include <vtkMatrix4x4.h>

namespace hillshade {
namespace {

PieceInWhole PieceInWholeOf(const Part& part, const Grid& lattice,
                            const std::array<Index, 2>& first, const Gaps& gaps, bool onGlobe) {
  const Block& block = part.block;
  PieceInWhole inWhole = {&lattice, first, OwnedNodes(block)};
  for (int axis = 0; axis < 2; ++axis) {
    // Where the edge is made of ghosts, the rank that owns them draws the gap.
    const Index last = (axis == 0 ? block.Columns() : block.Rows()) - 1;
    inWhole.gaps[axis] = {inWhole.drawn[axis].begin == 0 ? gaps[axis][0] : 0,
                          inWhole.drawn[axis].Last() == last ? gaps[axis][1] : 0};
  }
  inWhole.drawn = inWhole.drawn.Moved(first[0], first[1]);
  return onGlobe ? ClosedOnGlobe(inWhole, part.surface.ground) : inWhole;
}

const FineDrape* DrapeOn(const Scene& scene, const Grid& lattice) {
  const bool hasCells = lattice.columns.Size() > 1 && lattice.rows.Size() > 1;
  return scene.derived && hasCells ? scene.derived->Fine() : nullptr;
}

} // namespace

GridDrawing::GridDrawing(const Scene& scene, const Part& source, const Grid& lattice,
                         const std::array<Index, 2>& first, const Gaps& gaps, bool onGlobe)
    : GridDrawing(scene, source, PieceInWholeOf(source, lattice, first, gaps, onGlobe),
                  DrapeOn(scene, lattice)) {
  const Box own = {{0, source.block.Columns()}, {0, source.block.Rows()}};
  for (int axis = 0; axis < 2; ++axis) {
    for (const Index turn : {-own[axis].Size(), own[axis].Size()}) {
      if (inWhole.beyond[axis][0] == Beyond::OwnEnd) {
        tiles.AddNeighbor(tiles, axis == 0 ? own.Moved(turn, 0) : own.Moved(0, turn));
      }
    }
  }
}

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

NodeHeights GridDrawing::HeightsUnder(const QuadKey&) {
  return [&grid = part.surface.grid, first = inWhole.first](Index column, Index row) {
    const auto nearest = [](const Axis& axis, Index node) {
      const Index own = std::clamp<Index>(node, 0, axis.Size() - 1);
      const Index beside = node == own ? own : (node < 0 ? axis.Before(0) : axis.After(own)).node;
      return beside == Axis::NoNode ? own : beside;
    };
    return grid.HeightAt(nearest(grid.columns, column - first[0]),
                         nearest(grid.rows, row - first[1]));
  };
}

Point2 GridDrawing::OnMap(const Point2& step) const {
  const Grid& grid = *inWhole.lattice;
  const Point2 end = grid.PositionAlong(
      {grid.columns.Ascends() ? step[0] : -step[0], grid.rows.Ascends() ? step[1] : -step[1]});
  return {end[0] - grid.origin[0], end[1] - grid.origin[1]};
}

void GridDrawing::SetLift(double lift, const Stage& stage) {
  const Grid& grid = *inWhole.lattice;
  globe.reset();
  patches->base = stage.base ? std::optional(*stage.base - patches->Datum()) : std::nullopt;
  if (stage.radius) {
    const Ground& ground = part.surface.ground;
    patches->CloseOnGlobe(ground);
    globe.emplace(grid, ground, *patches, lift);
    vtkMatrix4x4::Identity(toDataset.data());
    FindBounds(FramedHeights(terrain, lift / ground.metersPerHeight * ground.Lift()));
    return;
  }
  const GridOrientation& orientation = part.block.orientation;
  const Point2 origin = grid.Position(0, 0);
  const auto setRow = [&](std::size_t row, const std::array<double, 4>& values) {
    std::copy(values.begin(), values.end(), &toDataset[4 * row]);
  };
  setRow(orientation.frame.EastAxis(), {grid.alongRow[0], grid.alongColumn[0], 0, origin[0]});
  setRow(orientation.frame.NorthAxis(), {grid.alongRow[1], grid.alongColumn[1], 0, origin[1]});
  setRow(orientation.frame.upAxis, {0, 0, lift, level + lift * patches->Datum()});
  setRow(3, {0, 0, 0, 1});
  FindBounds(FramedHeights(terrain, lift));
}

Point3 GridDrawing::ToDataset(const Point3& local) const {
  if (globe) {
    std::vector<Point3> points = {local};
    globe->Place(points);
    return points[0];
  }
  double point[] = {local[0], local[1], local[2], 1};
  vtkMatrix4x4::MultiplyPoint(toDataset.data(), point, point);
  return {point[0], point[1], point[2]};
}

void GridDrawing::FindBounds(const Interval& framed) {
  bounds.Reset();
  const QuadKey whole = {patches->TopLevel(), 0, 0};
  const auto drawn = patches->BoxOf(whole, true);
  if (!drawn) {
    return;
  }
  auto box = patches->WithGaps(whole, *drawn);
  // A wild node must not send the camera far away.
  box[2] = {std::max(box[2].low, framed.low - patches->Datum()),
            std::min(box[2].high, framed.high - patches->Datum())};
  box[2].Include(patches->base.value_or(Missing));
  const auto [x, y, z] = globe ? globe->BoundsOf(box) : box;
  for (int corner = 0; corner < 8 && !x.Empty(); ++corner) {
    Point3 point = {corner & 1 ? x.high : x.low, corner & 2 ? y.high : y.low,
                    corner & 4 ? z.high : z.low};
    point = globe ? point : ToDataset(point);
    bounds.AddPoint(point.data());
  }
}

} // namespace hillshade
