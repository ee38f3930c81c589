// Highway compiles this file once per instruction set, and the compiler vectorises its plain loops.
#include "Core/Color/TextureMap.h"

#include "Core/Slopes/Angles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Core/Color/TextureMap.cxx"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hillshade::HWY_NAMESPACE {

/// Clamps to 0..highest, and keeps NaN.
template <class Real>
HWY_INLINE Real UpTo(Real value, Real highest) {
  const Real positive = value < 0 ? 0 : value;
  return positive > highest ? highest : positive;
}

/// From values to 0..1.
template <class Real>
void Scale(const Real* HWY_RESTRICT values, Index count, const Point2& range, int steps,
           float* HWY_RESTRICT scaled) {
  const double start = range[0];
  const double length = range[1] == start ? Infinity : range[1] - start;
  if (steps == 0) {
    const double inverse = 1 / length;
    for (Index k = 0; k < count; ++k) {
      scaled[k] = UpTo(static_cast<float>((values[k] - start) * inverse), 1.F);
    }
    return;
  }
  // Dividing last puts a whole height on the edge of a band exactly there.
  const double bands = steps;
  const double width = 1 / bands;
  for (Index k = 0; k < count; ++k) {
    const double band = std::floor(UpTo((values[k] - start) * bands / length, bands - 1));
    scaled[k] = static_cast<float>((band + 0.5) * width);
  }
}

void MapRun(const TextureMap& map, const SlopeRun& run, const Field& field, Index columns,
            float* HWY_RESTRICT pairs) {
  const Index count = run.count;
  HWY_ALIGN float s[ChunkSize];
  HWY_ALIGN float t[ChunkSize];
  HWY_ALIGN float degrees[ChunkSize];
  if (map.UsesHeight() && field.IsWide()) {
    HWY_ALIGN double heights[ChunkSize];
    BestKernels().wide.loadRow(field, run.first % columns, run.first / columns, count, heights);
    Scale(heights, count, map.heights, map.steps, s);
  } else if (map.UsesHeight()) {
    HWY_ALIGN float heights[ChunkSize];
    BestKernels().narrow.loadRow(field, run.first % columns, run.first / columns, count, heights);
    Scale(heights, count, map.heights, map.steps, s);
  }
  if (map.UsesSlope()) {
    SlopeDegrees(run.p, run.q, count, degrees);
    Scale(degrees, count, map.slopes, map.UsesHeight() ? 0 : map.steps, map.UsesHeight() ? t : s);
  }
  if (map.mode == TextureMode::SlopeAspect) {
    AspectDegrees(run.p, run.q, count, degrees);
    for (Index k = 0; k < count; ++k) {
      t[k] = std::isnan(degrees[k]) ? 0 : degrees[k] / 360;
    }
  } else if (map.mode != TextureMode::HeightSlope) {
    std::fill_n(t, count, 0);
  }
  for (Index k = 0; k < count; ++k) {
    const bool missing = std::isunordered(s[k], t[k]);
    pairs[2 * k] = missing ? Missing : s[k];
    pairs[2 * k + 1] = missing ? Missing : t[k];
  }
}

} // namespace hillshade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hillshade {

HWY_EXPORT(MapRun);

void TextureMap::Validate() const {
  const auto spans = [](const Point2& range) { return std::isnormal(range[1] - range[0]); };
  if (UsesHeight() && heights != Point2{0, 0} && !spans(heights)) {
    throw Error("HeightRange needs two different finite heights, or 0 and 0 for the data's range.");
  }
  if (UsesSlope() && !spans(slopes)) {
    throw Error("SlopeRange needs two different finite angles, such as 0 and 90.");
  }
  if (steps < 0) {
    throw Error("Steps is negative. Set it to the number of bands, or to 0 for none.");
  }
}

void TextureMap::Apply(const SlopeRun& run, const Field& field, Index columns, float* pairs) const {
  HWY_DYNAMIC_DISPATCH(MapRun)(*this, run, field, columns, pairs + 2 * run.first);
}

} // namespace hillshade
#endif
