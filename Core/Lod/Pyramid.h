#pragma once

#include "Core/Grid/Box.h"
#include "Core/Shade/Bake.h"

#include <optional>

namespace hillshade {

/// How a grid is coloured on screen.
struct Appearance {
  Paint paint;
  /// Without a light, `paint.values` are finished pixels.
  std::optional<Light> light;
  /// For heights that are coarser than the ground; see LengthOnRoughGround. It needs a light.
  double roughness = 0;

  bool operator==(const Appearance& other) const;
};

/// Where the texels of a piece of a larger grid start, along each axis. A texel of level L covers
/// 2^L by 2^L nodes.
struct TexelOrigin {
  /// The number in the whole of the piece's first node.
  std::array<Index, 2> firstNode{};
  /// The nodes before the first texel.
  std::array<Index, 2> skipped{};

  Index TexelsAlong(const Grid& grid, int axis, int level) const {
    return (((axis == 0 ? grid.columns : grid.rows).Size() - skipped[axis] - 1) >> level) + 1;
  }
};

/// Box-filtered unit normals and colour values, which do not depend on the sun or the colour map.
/// Lambert's law is linear in the normal, so a mean normal is as bright as the nodes behind it;
/// shading filtered heights would be brighter and flatter. Level 1 is filtered when it is asked
/// for, so that the stored levels take 1.4 bytes per node, or 2 with RGB colours. With cast
/// shadows the finished pixels are filtered instead, for each new sun.
class Pyramid {
public:
  /// Both must outlive the pyramid. The look may change as long as Serves() says so.
  Pyramid(const Surface& terrain, const Appearance& colors, const TexelOrigin& start = {})
      : surface(terrain), appearance(colors), origin(start) {}

  /// Whether the means that were made for `before` are also right for `after`.
  static bool Serves(const Appearance& before, const Appearance& after);

  /// Builds the stored levels up to `level`, if they are not there yet.
  void Prepare(int level, const Execution& execution);

  /// Shades a window of texels of a prepared level. Several threads may call it at once. `given` is
  /// a Buffer with a colour for each texel, in place of the paint, which must then be a solid grey.
  void Bake(int level, const Box& window, Rgba* pixels, const Rgba* given = nullptr) const;

private:
  /// The values of texels, in planes: the normal's three parts if there is a light, the light's
  /// masks, and then one value to colour by or three colour channels.
  struct Planes {
    Planes(int count, Index columns, Index rows);
    float* Row(int plane, Index row) const { return values.Data() + (row * size + plane) * pitch; }

    int size;
    Index pitch;
    Buffer<float> values;
  };
  template <class Real>
  class NodeReader;

  int LightPlanes() const;
  int PlaneCount() const;
  /// Makes texels of level 0, 1 or 2 from the nodes, and writes them to `planes` from (column, row)
  /// on.
  void Filter(int level, const Box& window, const Planes& planes, Index column, Index row) const;

  const Surface& surface;
  const Appearance& appearance;
  TexelOrigin origin;
  std::vector<Planes> stored;
};

} // namespace hillshade
