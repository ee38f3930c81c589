#include "Core/MeshLod/Chart.h"

namespace hillshade {
namespace {

/// Texels around the patch: one that repeats its rim's colours, and one that is empty.
constexpr int ChartMargin = 2;
constexpr double LongestChart = 4096;

/// A colour with 16 bits for each channel, so that one integer operation serves all four.
using WideColor = std::uint64_t;
constexpr WideColor EachChannel = 0x0001000100010001;

WideColor Premultiplied(Rgba color) {
  const WideColor opacity = ChannelOf(color, 3);
  WideColor wide = opacity << 48U;
  for (int channel = 0; channel < 3; ++channel) {
    const WideColor value = ChannelOf(color, channel);
    wide |= (opacity == 255 ? value : value * opacity / 255) << (16 * channel);
  }
  return wide;
}

/// The colours that have been found in one texel.
struct TexelSum {
  WideColor sum = 0;
  Rgba kind = 0;
  std::uint8_t count = 0;
  /// Whether its middle lies well inside a triangle.
  bool covered = false;

  void Add(WideColor color, Rgba ofKind) {
    kind = count == 0 ? ofKind : kind;
    if (kind == ofKind && count < 255) {
      sum += color;
      ++count;
    }
  }

  WideColor Mean() const {
    const std::uint64_t inverse = (1U << 24U) / count + 1;
    WideColor mean = 0;
    for (unsigned shift = 0; shift < 64; shift += 16) {
      mean |= (((sum >> shift & 0xffffU) + count / 2U) * inverse >> 24U) << shift;
    }
    return mean;
  }
};

/// For a value above -0.5. std::lround would be a call into the C library.
int NearestWhole(double value) {
  return static_cast<int>(2 * value + 1) / 2;
}

Rgba Narrowed(WideColor color) {
  return PackRgba(color & 255U, color >> 16U & 255U, color >> 32U & 255U, color >> 48U & 255U);
}

class ChartPainter {
public:
  ChartPainter(const MeshPatch& painted, const Chart& chart)
      : patch(painted), width(chart.size[0]), spots(chart.SpotsOf(patch)),
        colors(patch.PointCount()), sums(static_cast<std::size_t>(width) * chart.size[1]) {
    std::transform(patch.colors.begin(), patch.colors.end(), colors.begin(), Premultiplied);
  }

  /// Gives each texel the colour at its middle. Returns false if many have more than one.
  bool SampleTriangles() {
    // The first column and row whose middles lie beyond each point.
    std::vector<std::array<int, 2>> next(spots.size());
    std::transform(spots.begin(), spots.end(), next.begin(), [](const Chart::Spot& spot) {
      return std::array{NearestWhole(spot[0]), NearestWhole(spot[1])};
    });
    patch.ForEachTriangle([&](Id a, Id b, Id c) {
      const int left = std::min(next[a][0], std::min(next[b][0], next[c][0]));
      const int right = std::max(next[a][0], std::max(next[b][0], next[c][0]));
      const int bottom = std::min(next[a][1], std::min(next[b][1], next[c][1]));
      const int top = std::max(next[a][1], std::max(next[b][1], next[c][1]));
      if ((right - left) * (top - bottom) > 0) {
        SampleTriangle({a, b, c}, left, right, bottom, top);
      }
    });
    return 200 * overlaps <= samples;
  }

  /// Where points are denser than texels, their mean keeps the relief from sparkling. Elsewhere it
  /// would only blur it.
  void AddPoints() {
    const auto texelOf = [&](const Chart::Spot& spot) {
      return static_cast<int>(spot[1]) * width + static_cast<int>(spot[0]);
    };
    std::vector<std::uint32_t> crowds(sums.size());
    for (const Chart::Spot& spot : spots) {
      ++crowds[texelOf(spot)];
    }
    for (Id point = 0; point < patch.PointCount(); ++point) {
      const int at = texelOf(spots[point]);
      if (crowds[at] > 1 || sums[at].count == 0) {
        sums[at].Add(colors[point], KindOf(point));
      }
    }
  }

  /// An empty texel beside the patch takes its neighbours' colour, since it is seen along the rim.
  std::vector<Rgba> Texels() const {
    std::vector<Rgba> texels(sums.size());
    for (int at = width + 1, end = static_cast<int>(sums.size()) - width - 1; at < end; ++at) {
      TexelSum sum = sums[at];
      if (sum.count == 0) {
        for (const int step : {1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width}) {
          if (const TexelSum& beside = sums[at + step]; beside.count > 0) {
            sum.Add(beside.Mean(), beside.kind);
          }
        }
      }
      texels[at] = Narrowed(sum.count > 1 ? sum.Mean() : sum.sum);
    }
    return texels;
  }

private:
  using Id = MeshPatch::Id;

  Rgba KindOf(Id point) const { return patch.classes.empty() ? 0 : patch.classes[point]; }

  void SampleTriangle(const std::array<Id, 3>& ids, int left, int right, int bottom, int top) {
    const auto [x0, y0] = spots[ids[0]];
    const float x1 = spots[ids[1]][0] - x0;
    const float y1 = spots[ids[1]][1] - y0;
    const float x2 = spots[ids[2]][0] - x0;
    const float y2 = spots[ids[2]][1] - y0;
    const float perArea = 1 / (x1 * y2 - x2 * y1);
    for (int row = bottom; row < top; ++row) {
      for (int column = left; column < right; ++column) {
        const float x = static_cast<float>(column) + 0.5F - x0;
        const float y = static_cast<float>(row) + 0.5F - y0;
        const float second = (x * y2 - x2 * y) * perArea;
        const float third = (x1 * y - x * y1) * perArea;
        const float first = 1 - second - third;
        // A triangle without area gives NaN, which must fail.
        const float least = std::min(first, std::min(second, third));
        if (least >= -1e-4F) {
          Sample(ids, {first, second, third}, least > 1e-3F, sums[row * width + column]);
        }
      }
    }
  }

  void Sample(const std::array<Id, 3>& ids, const std::array<float, 3>& shares, bool inside,
              TexelSum& texel) {
    ++samples;
    overlaps += inside && texel.covered ? 1 : 0;
    const Rgba kind = KindOf(ids[0]);
    if (kind != KindOf(ids[1]) || kind != KindOf(ids[2])) {
      const Id nearest = ids[std::max_element(shares.begin(), shares.end()) - shares.begin()];
      texel = {colors[nearest], KindOf(nearest), 1, inside};
      return;
    }
    const int second = NearestWhole(256 * shares[1]);
    const int third = std::min(256 - second, NearestWhole(256 * shares[2]));
    const WideColor mixed = colors[ids[0]] * (256 - second - third) + colors[ids[1]] * second +
                            colors[ids[2]] * third + 128 * EachChannel;
    texel = {mixed >> 8U & 255 * EachChannel, kind, 1, inside};
  }

  const MeshPatch& patch;
  int width;
  std::vector<Chart::Spot> spots;
  std::vector<WideColor> colors;
  std::vector<TexelSum> sums;
  Index samples = 0;
  Index overlaps = 0;
};

} // namespace

std::optional<Chart> Chart::Of(const MeshPatch& patch, const MeshFrame& frame, double texel) {
  Chart chart;
  chart.texel = texel;
  auto& [east, north, depth] = chart.rows;
  Vector3 up;
  if (frame.globe) {
    for (const Vector3& place : patch.places) {
      up = up + place;
    }
    const double radius = up.Length() / patch.PointCount();
    up = up.Unit();
    east = (std::abs(up[2]) < 0.99 ? Vector3(0, 0, 1) : Vector3(1, 0, 0)).Cross(up).Unit();
    north = up.Cross(east);
    depth = up * (1 / radius);
  } else {
    east[frame.EastAxis()] = north[frame.NorthAxis()] = chart.shifts[2] = 1;
  }
  std::array<Interval, 2> extent;
  for (const Vector3& place : patch.places) {
    if (frame.globe && !(up.Dot(place) > 0.7 * place.Length())) {
      return std::nullopt;
    }
    const double scale = 1 / (texel * (depth.Dot(place) + chart.shifts[2]));
    extent[0].Include(east.Dot(place) * scale);
    extent[1].Include(north.Dot(place) * scale);
  }
  for (int axis = 0; axis < 2; ++axis) {
    if (!(extent[axis].Length() + 2 * ChartMargin + 2 < LongestChart)) {
      return std::nullopt;
    }
    // Whole texels from the origin, so that neighbours at one level share a lattice.
    const double start = std::floor(extent[axis].low) - ChartMargin;
    chart.size[axis] = static_cast<int>(extent[axis].high - start) + 1 + ChartMargin;
    chart.rows[axis] = chart.rows[axis] * (1 / texel) - depth * start;
    chart.shifts[axis] = -start * chart.shifts[2];
  }
  return chart;
}

std::vector<Chart::Spot> Chart::SpotsOf(const MeshPatch& patch) const {
  std::vector<Spot> spots(patch.PointCount());
  std::transform(patch.places.begin(), patch.places.end(), spots.begin(), [&](const Vector3& at) {
    const double scale = 1 / (rows[2].Dot(at) + shifts[2]);
    const auto along = [&](int axis) {
      const double spot = (rows[axis].Dot(at) + shifts[axis]) * scale;
      return static_cast<float>(std::max(1.0, std::min(spot, size[axis] - 1.5)));
    };
    return Spot{along(0), along(1)};
  });
  return spots;
}

std::vector<Rgba> PaintChart(const MeshPatch& patch, const Chart& chart) {
  ChartPainter painter(patch, chart);
  if (!painter.SampleTriangles()) {
    return {};
  }
  painter.AddPoints();
  return painter.Texels();
}

} // namespace hillshade
