#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Drape/Pixels.h"
#include "Core/Kernels/Kernels.h"

#include <memory>

namespace hillshade {

/// Where the unshaded colours come from.
struct Paint {
  /// Scalars for the table, or RGB(A) bytes. Empty stands for the heights.
  Field values;
  /// Without one, scalars are painted `solid`.
  std::shared_ptr<const ColorTable> table;
  Rgba solid = White;
  /// If not 0, what shows where the values are missing or transparent.
  Rgba backdrop = 0;
  /// If not null, what shows there instead. Both layers must have values, at the same nodes.
  std::shared_ptr<const Paint> under = nullptr;

  /// Values are compared by their address.
  bool operator==(const Paint& other) const;
};

/// Gives the colours of runs of up to ChunkSize nodes, valid until the next call. One per thread.
class Painter {
public:
  explicit Painter(const Paint& source)
      : paint(source), below(paint.under ? std::make_unique<Painter>(*paint.under) : nullptr) {}

  /// From `field`, which holds scalars or colours.
  const Rgba* Colors(const Field& field, Index i, Index j, Index count);

  /// From scalars that are already loaded into a Buffer.
  template <class Real>
  const Rgba* Map(const Real* values, Index count, Upcoming upcoming = {}) {
    if (!paint.table) {
      return solidColors.Data();
    }
    kernels.For<Real>().mapColors(*paint.table, values, count, colors.Data(), upcoming);
    return OverBackdrop(count);
  }

private:
  const Rgba* OwnColors(const Field& field, Index i, Index j, Index count);

  const Rgba* OverBackdrop(Index count) {
    if (paint.backdrop != 0) {
      LayOver(paint.backdrop, count, colors.Data());
    }
    return colors.Data();
  }

  const Paint& paint;
  std::unique_ptr<Painter> below;
  const Kernels& kernels = BestKernels();
  Buffer<Rgba> colors{ChunkSize, 0};
  Buffer<Rgba> solidColors{ChunkSize, paint.solid};
  Buffer<double> loaded{ChunkSize, 0};
};

} // namespace hillshade
