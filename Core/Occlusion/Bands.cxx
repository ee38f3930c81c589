#include "Core/Occlusion/Bands.h"

namespace hillshade {
namespace {

/// Works in positions along the lattice's axes, counted from the map's origin so that pieces agree.
class BandCutter {
public:
  BandCutter(const EvenHeights& terrain, double allowed, const Misfit& other)
      : relief(terrain), lattice(relief.mosaic.Lattice()),
        origin(lattice.AlongAxes(lattice.origin)), tolerance(allowed), misfit(other) {}

  std::vector<Band> Run() {
    MapExtent whole;
    const Interval& x = relief.ground.map[0];
    for (int axis = 0; axis < 2; ++axis) {
      const Axis& nodes = relief.mosaic.AxisAlong(axis);
      const double cell = std::abs(nodes.MeanStep());
      for (const double east : {x.low, x.high}) {
        for (const double north : {relief.north.low, relief.north.high}) {
          whole[axis].Include(
              lattice.AlongAxes({x.Empty() ? lattice.origin[0] : east, north})[axis]);
        }
      }
      // A raster of a mesh may run on across the date line.
      for (const Index end : {Index{0}, nodes.Size() - 1}) {
        if (const double position = origin[axis] + nodes[end];
            !(position > whole[axis].low - cell && position < whole[axis].high + cell)) {
          whole[axis].Include(position);
        }
      }
      // Bands that are cut both ways are limited in number, since each costs a sweep.
      const bool bothWays = misfit || relief.ground.VariesWithX() ||
                            (lattice.alongRow[1] != 0 && lattice.alongColumn[1] != 0);
      narrowest[axis] = bothWays ? std::max(2 * cell, whole[axis].Length() / 100) : cell / 2;
    }
    Cut(whole, relief.mosaic.Bounds());
    return std::move(bands);
  }

private:
  Point2 OnMap(const Point2& axes) const {
    return {axes[0] * lattice.alongRow[0] + axes[1] * lattice.alongColumn[0],
            axes[0] * lattice.alongRow[1] + axes[1] * lattice.alongColumn[1]};
  }

  double MisfitAlong(int axis, const MapExtent& box) const {
    double worst = 0;
    const Interval& across = box[1 - axis];
    for (const double line : {across.low, across.Middle(), across.high}) {
      const auto at = [&](double position) {
        return OnMap(axis == 0 ? Point2{position, line} : Point2{line, position});
      };
      const Point2 middle = at(box[axis].Middle());
      const SlopeScale a = ScaleOffPoles(relief.ground, middle);
      for (const Point2& end : {at(box[axis].low), at(box[axis].high)}) {
        const SlopeScale b = ScaleOffPoles(relief.ground, end);
        const double off = std::max({std::abs(b.east / a.east - 1), std::abs(b.north / a.north - 1),
                                     std::abs((b.shear - a.shear) / a.north)});
        worst = std::max({worst, off / tolerance, misfit ? misfit(middle, end) : 0});
      }
    }
    return worst;
  }

  void Cut(const MapExtent& box, const Box& nodes) {
    if (nodes.Empty()) {
      return;
    }
    Point2 misfits;
    for (int axis = 0; axis < 2; ++axis) {
      misfits[axis] = box[axis].Length() > narrowest[axis] ? MisfitAlong(axis, box) : 0;
    }
    if (!(misfits[0] + misfits[1] > 1)) {
      Add(box, nodes);
      return;
    }
    const int axis = misfits[0] > misfits[1] * 1.001 ? 0 : 1;
    constexpr double offNode = 0.4999137; // a cut on a node could fall either way by rounding
    const double cut = box[axis].low + offNode * box[axis].Length();
    const Axis& positions = relief.mosaic.AxisAlong(axis);
    const Index nearest = positions.Nearest(cut - origin[axis]);
    const bool isBefore = (positions[nearest] < cut - origin[axis]) == positions.Ascends();
    const Index firstAfter = relief.mosaic.Bounds()[axis].begin + nearest + (isBefore ? 1 : 0);
    for (const bool after : {false, true}) {
      MapExtent half = box;
      (after == positions.Ascends() ? half[axis].low : half[axis].high) = cut;
      Box part = nodes;
      part[axis] = nodes[axis] & (after ? Range{firstAfter, nodes[axis].end}
                                        : Range{nodes[axis].begin, firstAfter});
      Cut(half, part);
    }
  }

  void Add(const MapExtent& box, const Box& nodes) {
    Band band = {nodes, OnMap({box[0].Middle(), box[1].Middle()}), {}, {}, 0};
    band.scale = ScaleOffPoles(relief.ground, band.middle);
    for (int axis = 0; axis < 2; ++axis) {
      const Axis& positions = relief.mosaic.AxisAlong(axis);
      const double node = (box[axis].Middle() - origin[axis] - positions[0]) / positions.MeanStep();
      band.middleNode[axis] =
          static_cast<double>(relief.mosaic.Bounds()[axis].begin) + std::round(16 * node) / 16;
    }
    const Point2 corner = band.scale.OnGround(OnMap({box[0].Length() / 2, box[1].Length() / 2}));
    band.radius = std::hypot(corner[0], corner[1]);
    bands.push_back(band);
  }

  const EvenHeights& relief;
  const Grid& lattice;
  Point2 origin;
  double tolerance;
  const Misfit& misfit;
  Point2 narrowest{};
  std::vector<Band> bands;
};

} // namespace

SlopeScale ScaleOffPoles(const Ground& ground, const Point2& point) {
  const double limit = ground.IsGeographic() ? 89 / ground.degreesPerUnit : Infinity;
  return ground.ScaleAt({point[0], std::clamp(point[1], -limit, limit)});
}

SlopeScale ScaleOfNode(const EvenHeights& relief, Index column, Index row) {
  const Box& all = relief.mosaic.Bounds();
  return ScaleOffPoles(relief.ground, relief.mosaic.Lattice().Position(column - all.columns.begin,
                                                                       row - all.rows.begin));
}

std::vector<Band> BandsOf(const EvenHeights& relief, double tolerance, const Misfit& misfit) {
  return BandCutter(relief, tolerance, misfit).Run();
}

} // namespace hillshade
