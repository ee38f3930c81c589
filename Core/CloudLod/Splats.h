#pragma once

#include "Core/CloudLod/CloudView.h"

namespace hillshade::clouds {

/// The point that shows in each pixel, row by row from the bottom.
struct CloudPicture {
  static constexpr float Nothing = 2;

  /// The pixels that it has, which may reach a little past the viewport. The others show nothing.
  Box pixels;
  /// The point's colour, or its number.
  Buffer<std::uint32_t> values;
  /// The point's, from 0 at the near plane to 1 at the far one; or Nothing.
  Buffer<float> depths;
  /// How many points were projected, for tests and tuning.
  Index pointsDrawn = 0;
};

enum class Shows { Colors, Numbers };

/// Draws each point as a square, or as a disc where that leaves gaps. Where the discs of a surface
/// overlap, a pixel goes to the nearest middle, so they blur nothing, and no colours are mixed.
/// The picture is the same on any number of threads.
CloudPicture Splat(const std::vector<DrawnCloud>& clouds, const CloudView& view, Shows shows,
                   int threads);

} // namespace hillshade::clouds
