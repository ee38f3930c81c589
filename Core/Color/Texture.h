#pragma once

#include "Core/Drape/Resample.h"

namespace hillshade {

struct TextureSampling {
  /// Whether coordinates beyond 0 to 1 wrap around, or else stop at the edge. 1 itself never wraps.
  bool repeat = true;
  bool interpolate = false;
  /// Whether T runs down the image.
  bool flip = false;

  bool operator==(const TextureSampling& other) const {
    return repeat == other.repeat && interpolate == other.interpolate && flip == other.flip;
  }
};

/// An image that is looked up by the coordinates S, along its rows, and T.
class Texture {
public:
  /// `pixels` are grey or RGB, with or without alpha. Integers run up to their type's largest, and
  /// other numbers to 1.
  Texture(Field pixels, Index columns, Index rows, TextureSampling how);

  /// Transparent if either is NaN.
  Rgba At(float s, float t) const;

  /// The colours of `columns` by `rows` nodes. An empty `t` stands for 0.
  OwnedField At(const Field& s, const Field& t, Index columns, Index rows,
                const Execution& execution) const;

private:
  Index width;
  Index height;
  TextureSampling sampling;
  std::vector<Rgba> texels;
};

} // namespace hillshade
