#include "Core/Color/Texture.h"

#include "Core/Drape/Interpolation.h"
#include "Core/Kernels/Kernels.h"

#include <algorithm>

namespace hillshade {
namespace {

/// For anything but bytes of RGB or RGBA. `pixels` has one row, and its component is changed.
Rgba ConvertedTexel(Field& pixels, Index index) {
  const double full = VisitType(pixels.type, [](auto zero) {
    using T = decltype(zero);
    return std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1;
  });
  const auto byte = [&](int component) {
    pixels.component = component;
    const double share = pixels.At(index) / full;
    return static_cast<unsigned>(share > 0 ? Rounded(255 * std::min(share, 1.0)) : 0);
  };
  if (pixels.components < 3) {
    const unsigned grey = byte(0);
    return PackRgba(grey, grey, grey, pixels.components == 2 ? byte(1) : 255);
  }
  return PackRgba(byte(0), byte(1), byte(2), pixels.components > 3 ? byte(3) : 255);
}

} // namespace

Texture::Texture(Field pixels, Index columns, Index rows, TextureSampling how)
    : width(columns), height(rows), sampling(how), texels(columns * rows) {
  for (Index index = 0; index < columns * rows; ++index) {
    texels[index] =
        pixels.HoldsColors() ? PixelOf<Rgba>(pixels, index, 0) : ConvertedTexel(pixels, index);
  }
}

Rgba Texture::At(float s, float t) const {
  if (!std::isfinite(s) || !std::isfinite(t)) {
    return 0;
  }
  const auto inTexels = [&](float share, Index size) {
    if (share < 0 || share > 1) {
      share = sampling.repeat ? share - std::floor(share) : std::clamp(share, 0.0F, 1.0F);
    }
    return share * static_cast<float>(size);
  };
  const float x = inTexels(s, width);
  const float y = inTexels(sampling.flip ? 1 - t : t, height);
  const auto texel = [&](Index i, Index j) {
    return texels[std::min(j, height - 1) * width + std::min(i, width - 1)];
  };
  if (!sampling.interpolate) {
    return texel(static_cast<Index>(x), static_cast<Index>(y));
  }
  const float fromLeft = std::max(x - 0.5F, 0.0F);
  const float fromBottom = std::max(y - 0.5F, 0.0F);
  const auto i = static_cast<Index>(fromLeft);
  const auto j = static_cast<Index>(fromBottom);
  const float right = fromLeft - static_cast<float>(i);
  const float up = fromBottom - static_cast<float>(j);
  Mean<Rgba> mean;
  mean.Add(texel(i, j), (1 - right) * (1 - up));
  mean.Add(texel(i + 1, j), right * (1 - up));
  mean.Add(texel(i, j + 1), (1 - right) * up);
  mean.Add(texel(i + 1, j + 1), right * up);
  return mean.Result();
}

OwnedField Texture::At(const Field& s, const Field& t, Index columns, Index rows,
                       const Execution& execution) const {
  OwnedField colors = OwnedField::Of<Rgba>(columns, rows);
  Rgba* const first = colors.Values<Rgba>();
  // By chunks and not rows, since a mesh has one row.
  const Index perRow = (columns + ChunkSize - 1) / ChunkSize;
  ParallelFor(rows * perRow, std::min<Index>(columns, ChunkSize), execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      const Buffer<float> across(ChunkSize, 0);
      const Buffer<float> up(ChunkSize, 0);
      for (Index chunk = begin; chunk < end; ++chunk) {
        const Index row = chunk / perRow;
        const Index column = chunk % perRow * ChunkSize;
        const Index count = std::min<Index>(ChunkSize, columns - column);
        BestKernels().narrow.loadRow(s, column, row, count, across.Data());
        if (t) {
          BestKernels().narrow.loadRow(t, column, row, count, up.Data());
        }
        std::transform(across.Data(), across.Data() + count, up.Data(),
                       first + row * columns + column, [&](float a, float b) { return At(a, b); });
      }
    };
  });
  return colors;
}

} // namespace hillshade
