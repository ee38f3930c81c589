#include "Core/CloudLod/DrawnCloud.h"

#include "Core/CloudLod/Gather.h"

#include <utility>

namespace hillshade::clouds {

bool DrawnCloud::SetPaint(const Paint& wanted) {
  const bool differs = !(std::exchange(paint, wanted) == wanted);
  if (differs) {
    kept = std::vector<Kept>(index->Leaves().size());
  }
  return differs;
}

void DrawnCloud::Load(const Leaf& leaf, const Range& wanted, PointPainter& painter,
                      PaintedPoint* loaded) const {
  if (2 * wanted.end > leaf.Size()) {
    Fetch(leaf, wanted, painter, loaded);
    return;
  }
  Kept& own = kept[&leaf - index->Leaves().data()];
  const std::lock_guard lock(own.busy);
  if (const Range more = {static_cast<Index>(own.points.size()), wanted.end}; !more.Empty()) {
    own.points.reserve(more.end); // exactly, where growing would double it
    own.points.resize(more.end);
    Fetch(leaf, more, painter, &own.points[more.begin]);
  }
  std::copy_n(own.points.data() + wanted.begin, wanted.Size(), loaded);
}

void DrawnCloud::Fetch(const Leaf& leaf, const Range& wanted, PointPainter& painter,
                       PaintedPoint* fetched) const {
  const std::uint32_t* ids = leaf.ids + wanted.begin;
  std::array<Rgba, Leaf::MostPoints> colors; // NOLINT(*-member-init): filled below
  painter.Colors(paint, ids, wanted.Size(), colors.data());
  ForEachPoint(points, ids, wanted.Size(), [&, origin = leaf.middle](Index k, const Point3& point) {
    const auto along = [&](int axis) { return static_cast<float>(point[axis] - origin[axis]); };
    fetched[k] = {{along(0), along(1), along(2)}, colors[k]};
  });
}

} // namespace hillshade::clouds
