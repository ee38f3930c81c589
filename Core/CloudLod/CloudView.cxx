#include "Core/CloudLod/CloudView.h"

#include <tuple>

namespace hillshade::clouds {
namespace {

/// Discs of this radius leave one pixel in 15,000 open among points that fall at random.
constexpr double RadiusPerSpacing = 1.75;
/// The points that stand for cells are spread more evenly.
constexpr double RadiusPerCell = 0.9;

Interval RangeIn(const std::array<Interval, 3>& box, const PixelCamera::Row& row) {
  Interval range = {row[3], row[3]};
  for (int axis = 0; axis < 3; ++axis) {
    range.low += std::min(row[axis] * box[axis].low, row[axis] * box[axis].high);
    range.high += std::max(row[axis] * box[axis].low, row[axis] * box[axis].high);
  }
  return range;
}

PixelCamera::Row Sum(const PixelCamera::Row& a, double factor, const PixelCamera::Row& b) {
  return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2], a[3] + factor * b[3]};
}

/// In the eye's unit. Exaggeration spreads the points of a steep face, but not of a level one.
double SpacingSeen(const Leaf& leaf, double unitOfZ, const Point3& stretch) {
  const double before = LargestFace(leaf.box, {1, 1, unitOfZ});
  return before > 0 ? leaf.spacing * std::sqrt(LargestFace(leaf.box, stretch) / before) : 0;
}

/// The pixels along `row` that points of `box` may cover, if they reach `fixed` pixels, or
/// `shrinking` over w. Nothing if they are off the screen.
Range PixelsUnder(const std::array<Interval, 3>& box, const PixelCamera::Row& row,
                  const PixelCamera::Row& w, double fixed, double shrinking, double size) {
  if (RangeIn(box, Sum(row, fixed, w)).high + shrinking < 0 ||
      RangeIn(box, Sum(row, -size - fixed, w)).low - shrinking > 0) {
    return {};
  }
  const Interval divisors = RangeIn(box, w);
  if (divisors.low <= 0) {
    return {0, static_cast<Index>(size)};
  }
  // About the middle, so that little is lost by taking the extremes of both terms apart.
  const Point3 center = {box[0].Middle(), box[1].Middle(), box[2].Middle()};
  const double middle = PixelCamera::At(row, center) / divisors.Middle();
  const double around = RangeIn(box, Sum(row, -middle, w)).Length() / 2 / divisors.low +
                        std::max(fixed, shrinking / divisors.low) + 0.05;
  const auto pixel = [&](double place) {
    return static_cast<Index>(std::min(size, std::max(0.0, place + 0.5)));
  };
  return {pixel(middle - around), pixel(middle + around)};
}

std::optional<SeenLeaf> See(const Leaf& leaf, const DrawnCloud& cloud, const CloudView& view,
                            const PixelCamera& camera) {
  if (RangeIn(leaf.box, camera.depth).high < 0 ||
      RangeIn(leaf.box, Sum(camera.w, -1, camera.depth)).high < 0) {
    return std::nullopt;
  }
  const double unitOfZ = cloud.index->UnitOfZ();
  const auto& [alongX, alongY, alongZ] = camera.stretch;
  const double stretch = std::max({alongX, alongY, alongZ / unitOfZ});
  const double widest = view.tolerance * camera.pixel * RangeIn(leaf.box, camera.w).low;
  int level = 0;
  while (level + 1 < Leaf::Levels && !(leaf.Cell(level) * stretch <= widest)) {
    ++level;
  }
  const double radius =
      view.fillsGaps ? std::max(RadiusPerSpacing * SpacingSeen(leaf, unitOfZ, camera.stretch),
                                RadiusPerCell * leaf.Cell(level) * stretch)
                     : 0;
  const auto under = [&](const PixelCamera::Row& row, int axis) {
    return PixelsUnder(leaf.box, row, camera.w, view.pointSize / 2, radius / camera.pixel,
                       view.lens.viewport[axis]);
  };
  const SeenLeaf seen = {&leaf,
                         &cloud,
                         level,
                         static_cast<float>(radius),
                         RangeIn(leaf.box, camera.behind).low,
                         under(camera.x, 0),
                         under(camera.y, 1)};
  const bool shows = seen.columns.Size() > 0 && seen.rows.Size() > 0 && std::isfinite(seen.front);
  return shows ? std::optional(seen) : std::nullopt;
}

} // namespace

bool CloudView::operator==(const CloudView& other) const {
  const auto all = [](const CloudView& view) {
    return std::tie(view.toEye, view.lens.matrix, view.lens.viewport, view.lift, view.pointSize,
                    view.fillsGaps, view.tolerance, view.eye, view.planetCenter, view.planetRadius);
  };
  return all(*this) == all(other);
}

PixelCamera::PixelCamera(const CloudView& view) {
  const auto eyeRow = [&](std::size_t row) -> Row {
    const double* terms = &view.toEye[4 * row];
    return {terms[0], terms[1], terms[2] * view.lift, terms[3]};
  };
  const auto clipRow = [&](std::size_t row) {
    Row sum{};
    for (std::size_t k = 0; k < 4; ++k) {
      sum = Sum(sum, view.lens.matrix[4 * row + k], eyeRow(k));
    }
    return sum;
  };
  w = clipRow(3);
  x = Sum({}, view.lens.viewport[0] / 2, Sum(w, 1, clipRow(0)));
  y = Sum({}, view.lens.viewport[1] / 2, Sum(w, 1, clipRow(1)));
  depth = Sum({}, 0.5, Sum(w, 1, clipRow(2)));
  pixel = 2 / std::abs(view.lens.matrix[5] * view.lens.viewport[1]);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    stretch[axis] = std::hypot(eyeRow(0)[axis], eyeRow(1)[axis], eyeRow(2)[axis]);
  }
  behind = view.lift != 0 ? Sum({}, -1, eyeRow(2)) : Row{0, 0, -stretch[1], 0};
}

std::vector<SeenLeaf> LeavesInView(const std::vector<DrawnCloud>& clouds, const CloudView& view) {
  const PixelCamera camera(view);
  std::vector<SeenLeaf> inView;
  for (const DrawnCloud& cloud : clouds) {
    for (const Leaf& leaf : cloud.index->Leaves()) {
      if (const auto seen = See(leaf, cloud, view, camera)) {
        inView.push_back(*seen);
      }
    }
  }
  std::stable_sort(inView.begin(), inView.end(),
                   [](const SeenLeaf& a, const SeenLeaf& b) { return a.front < b.front; });
  return inView;
}

} // namespace hillshade::clouds
