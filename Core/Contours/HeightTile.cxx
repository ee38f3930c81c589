#include "Core/Contours/HeightTile.h"

namespace hillshade {

HeightTile::HeightTile(const QuadKey& tile, const Box& drawn, const NodeHeights& heightAt)
    : key(tile) {
  for (int axis = 0; axis < 2; ++axis) {
    samples[axis] = (Range{key[axis] << TileBits, ((key[axis] + 1) << TileBits) + 1} &
                     Range{drawn[axis].begin >> key.level, (drawn[axis].Last() >> key.level) + 1})
                        .Grown(1);
  }
  const Index step = Index{1} << key.level;
  values.reserve(samples.Size());
  for (Index j = samples.rows.begin; j < samples.rows.end; ++j) {
    for (Index i = samples.columns.begin; i < samples.columns.end; ++i) {
      const double height = heightAt(i * step, j * step);
      base = std::isnan(base) ? height : base;
      hasHoles = hasHoles || std::isnan(height);
      values.push_back(static_cast<float>(height - base));
    }
  }
}

Point2 HeightTile::OffsetFor(const QuadKey& tile) const {
  const auto along = [&](int axis) {
    return std::floor(StartOf(tile, axis)) * Scale() - static_cast<double>(samples[axis].begin);
  };
  return {along(0), along(1)};
}

double HeightTile::At(const Point2& place) const {
  const Index width = samples.columns.Size();
  const Index i = std::clamp<Index>(static_cast<Index>(place[0]), 0, width - 2);
  const Index j = std::clamp<Index>(static_cast<Index>(place[1]), 0, samples.rows.Size() - 2);
  const float* corner = &values[j * width + i];
  const double x = place[0] - static_cast<double>(i);
  const double below = corner[0] + x * (corner[1] - corner[0]);
  const double above = corner[width] + x * (corner[width + 1] - corner[width]);
  return base + below + (place[1] - static_cast<double>(j)) * (above - below);
}

} // namespace hillshade
