#include "Core/Drape/Texels.h"

#include "Core/Drape/Shore.h"

namespace hillshade {
namespace {

/// The terrain's nodes that a tile's texels depend on, with those just across a seam.
struct NodesUnder {
  /// As Grid::HeightAt numbers them.
  std::array<std::vector<Index>, 2> nodes;
  std::array<Axis, 2> axes;

  NodesUnder(const Grid& terrain, const Grid& tile) {
    for (int index = 0; index < 2; ++index) {
      const Axis& axis = AxisOf(terrain, index);
      const Axis& texels = AxisOf(tile, index);
      const auto [low, high] =
          std::minmax({axis.Nearest(texels[0]), axis.Nearest(texels[texels.Size() - 1])});
      const Range range = Range{low, high + 1}.Grown(CubicTaps::Reach) & Range{0, axis.Size()};
      std::vector<double> positions;
      const auto add = [&](Index node, double position) {
        if (node != Axis::NoNode) {
          nodes[index].push_back(node);
          positions.push_back(position);
        }
      };
      add(axis.Before(range.begin).node, axis[range.begin] - axis.Before(range.begin).step);
      for (Index node = range.begin; node < range.end; ++node) {
        add(node, axis[node]);
      }
      add(axis.After(range.Last()).node, axis[range.Last()] + axis.After(range.Last()).step);
      axes[index] = Axis(std::move(positions));
    }
  }

  /// Row by row.
  template <class ValueAt>
  auto Read(const ValueAt& valueAt) const {
    std::vector<decltype(valueAt(0, 0))> values;
    for (const Index j : nodes[1]) {
      for (const Index i : nodes[0]) {
        values.push_back(valueAt(i, j));
      }
    }
    return values;
  }

  std::vector<double> Heights(const Grid& terrain) const {
    return Read([&](Index i, Index j) { return terrain.HeightAt(i, j); });
  }
};

/// A field of the terrain's nodes at the texels. `meanOf` takes the taps along both axes, and what
/// gives a node's value.
template <class MeanOf>
OwnedField FieldAtTexels(const Field& field, const Grid& terrain, const Grid& tile, bool nearest,
                         const MeanOf& meanOf) {
  std::array<std::vector<AreaTaps>, 2> taps;
  for (int axis = 0; axis < 2; ++axis) {
    const Axis& nodes = AxisOf(terrain, axis);
    const Axis& texels = AxisOf(tile, axis);
    // A wide texel takes only the nodes near its middle, so that no tile reads the whole terrain.
    const double width = std::min(4.0, std::abs(texels.MeanStep() / nodes.MeanStep()));
    for (Index texel = 0; texel < texels.Size(); ++texel) {
      taps[axis].emplace_back(
          std::clamp(PlaceAt(nodes, texels[texel]), 0.0, static_cast<double>(nodes.Size() - 1)),
          nodes.Size(), width, nearest);
    }
  }
  return VisitPixelType(field, [&](auto zero) {
    using T = decltype(zero);
    OwnedField made = OwnedField::Of<T>(tile.columns.Size(), tile.rows.Size());
    T* next = made.Values<T>();
    for (const AreaTaps& row : taps[1]) {
      for (const AreaTaps& column : taps[0]) {
        const auto valueAt = [&](Index i, Index j) { return PixelOf<T>(field, i, j); };
        if constexpr (std::is_same_v<T, Rgba>) {
          *next++ = Interpolate(column, row, valueAt).Result();
        } else {
          *next++ = meanOf(column, row, valueAt);
        }
      }
    }
    return made;
  });
}

} // namespace

const std::uint8_t* MaskAtTexels(const std::uint8_t* bytes, const Grid& terrain, const Grid& tile,
                                 TexelMask& mask) {
  const NodesUnder under(terrain, tile);
  const auto atNodes = under.Read([&](Index i, Index j) {
    return bytes[std::clamp<Index>(j, 0, terrain.rows.Size() - 1) * terrain.columns.Size() +
                 std::clamp<Index>(i, 0, terrain.columns.Size() - 1)];
  });
  if (atNodes == mask.atNodes) {
    return mask.atTexels.Data();
  }
  std::vector<double> values = under.Heights(terrain);
  std::transform(values.begin(), values.end(), atNodes.begin(), values.begin(),
                 [](double height, double byte) { return std::isnan(height) ? height : byte; });
  std::array<std::vector<AreaTaps>, 2> taps;
  for (int axis = 0; axis < 2; ++axis) {
    const Axis& nodes = under.axes[axis];
    for (Index texel = 0; texel < AxisOf(tile, axis).Size(); ++texel) {
      taps[axis].emplace_back(std::clamp(PlaceAt(nodes, AxisOf(tile, axis)[texel]), 0.0,
                                         static_cast<double>(nodes.Size() - 1)),
                              nodes.Size());
    }
  }
  mask = {atNodes, Buffer<std::uint8_t>(tile.columns.Size() * tile.rows.Size())};
  std::uint8_t* next = mask.atTexels.Data();
  const auto valueAt = [first = values.data(), width = under.axes[0].Size()](Index i, Index j) {
    return first[j * width + i];
  };
  for (const AreaTaps& row : taps[1]) {
    for (const AreaTaps& column : taps[0]) {
      const double value = Interpolate(column, row, valueAt).OfKnown();
      *next++ = static_cast<std::uint8_t>(value > 0 ? Rounded(value) : 0);
    }
  }
  return mask.atTexels.Data();
}

OwnedField HeightsAtTexels(const Grid& terrain, const Grid& tile) {
  const NodesUnder under(terrain, tile);
  const std::vector<double> heights =
      SmoothHeights(under.Heights(terrain), under.axes, {tile.columns, tile.rows});
  const auto datum = std::find_if(heights.begin(), heights.end(),
                                  [](double height) { return !std::isnan(height); });
  OwnedField made = OwnedField::Of<float>(tile.columns.Size(), tile.rows.Size());
  std::transform(heights.begin(), heights.end(), made.Values<float>(),
                 [base = datum == heights.end() ? 0 : *datum](double height) {
                   return static_cast<float>(height - base);
                 });
  return made;
}

OwnedField DrapeAtTexels(const Field& values, const Grid& terrain, const Grid& tile,
                         const FineDrape& drape) {
  const Box nodes = {{0, terrain.columns.Size()}, {0, terrain.rows.Size()}};
  const auto meanOf = [&](const AreaTaps& column, const AreaTaps& row, const auto& valueAt) {
    return drape.threshold ? InterpolateToShore(column, row, nodes, *drape.threshold, valueAt)
                           : Interpolate(column, row, valueAt).Result();
  };
  return FieldAtTexels(values, terrain, tile, drape.nearest, meanOf);
}

OwnedField GroundAtTexels(const Field& values, const Grid& terrain, const Grid& tile,
                          bool nearest) {
  return FieldAtTexels(values, terrain, tile, nearest,
                       [](const auto&... taps) { return Interpolate(taps...).OfKnown(); });
}

} // namespace hillshade
