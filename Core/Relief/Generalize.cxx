#include "Core/Relief/Generalize.h"

#include "Core/Base/Buffer.h"
#include "Core/Relief/CellShape.h"
#include "Core/Relief/ReliefKernels.h"

namespace hillshade {
namespace {

// Lengths are in multiples of the scale.
constexpr double FirstBlend = 1.3;
constexpr double LaterBlends = 2.3;
/// In degrees. Blending along the two axes alone would make square forms.
constexpr std::array<double, 8> BlendAzimuths = {45, 135, 22.5, 112.5, 67.5, 157.5, 0, 90};
/// Slopes are alike if they differ by less than this share of those within SteepnessBlur.
constexpr double Tolerance = 0.75;
constexpr double SteepnessBlur = 1.5;
/// Each blend is this much stricter than the last: the first ones calm, and the last ones sharpen.
constexpr float Tightening = 1.25F;

/// A blur has the weights (1 - x^2)^4 out to this many deviations.
constexpr double BlurRadius = 3.317;

/// The deviations of the blurs by which heights are corrected, each for its own band of waves.
std::vector<double> CorrectionWidths(double nodes, double stretch) {
  std::vector<double> widths = {std::max(nodes, 1.0)};
  while (widths.back() * stretch > 0.43) {
    widths.push_back(widths.back() / std::sqrt(2));
  }
  return widths;
}

/// Generalises one box of nodes after another in the same memory, in passes that each share its
/// rows among the threads.
class Generalizer {
public:
  Generalizer(const ReliefJob& job, double nodes)
      : shape(job.relief.mosaic.Lattice(), job.relief.ground, job.relief.north),
        firstRow(job.relief.mosaic.Bounds().rows.begin), scale(nodes),
        most(std::max(shape.Most()[0], shape.Most()[1])), widths(CorrectionWidths(scale, most)),
        passes(static_cast<Index>(9 + BlendAzimuths.size() + 4 * widths.size())) {}

  Index Reach() const { return ReachOfGeneralizing(scale, most); }

  bool Run(const Neighborhood& around, const Box& wanted, Execution threads) {
    execution = std::move(threads);
    pass = 0;
    Surround(wanted.Grown(Reach()) & around.Known());
    Pass([&](Index start, const Point2&) {
      around.Load({area.columns, {RowOf(start), RowOf(start) + 1}}, &heights[start]);
      std::fill_n(&field[start], count, 0);
    });
    FindSlopes();
    BlendSlopes();
    for (const double width : widths) {
      Correct(width);
    }
    Pass([&](Index start, const Point2&) {
      if (const Index row = RowOf(start); wanted.rows.Holds(row)) {
        around.Store(wanted.columns, row, &heights[padded.At(wanted.columns.begin, row)]);
      }
    });
    return goesOn;
  }

private:
  Index Pitch() const { return padded.columns.Size(); }
  Index Start(Index row) const { return padded.At(area.columns.begin, row); }
  Index RowOf(Index place) const { return padded.rows.begin + place / Pitch(); }

  /// Makes room for a new area, and fills the padding around it.
  void Surround(const Box& nodes) {
    area = nodes;
    count = area.columns.Size();
    for (int axis = 0; axis < 2; ++axis) {
      const double longest = BlurRadius * SteepnessBlur * std::max(scale, 1.0) * shape.Most()[axis];
      padded[axis] = area[axis].Grown(std::min(static_cast<Index>(longest) + 1, area[axis].Size()));
    }
    const auto surround = [&](Buffer<float>& plane, float value) {
      if (room < padded.Size()) {
        plane = Buffer<float>(padded.Size());
      }
      Index end = 0;
      for (Index row = area.rows.begin; row < area.rows.end; end = Start(row++) + count) {
        std::fill(&plane[end], &plane[Start(row)], value);
      }
      std::fill(&plane[end], &plane[padded.Size()], value);
    };
    surround(heights, Missing);
    for (int axis = 0; axis < 2; ++axis) {
      surround(slopes[axis], Missing);
      surround(spareSlopes[axis], Missing);
    }
    surround(field, 0);
    surround(spareField, 0);
    room = std::max(room, padded.Size());
  }

  /// Calls visit(the place of a row's first node, its stretch).
  template <class Visitor>
  void Pass(const Visitor& visit) {
    goesOn =
        goesOn && ParallelFor(area.rows.Size(), 4 * count, execution.Share(pass++, passes), [&] {
          return [&](Index begin, Index end) {
            for (Index row = area.rows.begin + begin; row < area.rows.begin + end; ++row) {
              visit(Start(row), shape.StretchAt(static_cast<double>(row - firstRow)));
            }
          };
        });
  }

  /// Leaves out a node that no node of the area has in it.
  void Add(std::vector<WeightedNode>& others, Index i, Index j, double weight) const {
    if (std::abs(i) < area.columns.Size() && std::abs(j) < area.rows.Size()) {
      others.push_back({j * Pitch() + i, static_cast<float>(weight)});
    }
  }

  /// Per length of a cell's longer side.
  void FindSlopes() {
    Pass([&](Index start, const Point2& stretch) {
      for (int axis = 0; axis < 2; ++axis) {
        const Index step = axis == 0 ? 1 : Pitch();
        const auto factor = static_cast<float>(stretch[axis]);
        const float* own = &heights[start];
        float* found = &slopes[axis][start];
        for (Index i = 0; i < count; ++i) {
          const float before = own[i] - own[i - step];
          const float after = own[i + step] - own[i];
          const float oneSided =
              std::isnan(before) ? std::isnan(after) ? 0 * own[i] : after : before;
          found[i] = factor * (std::isnan(before + after) ? oneSided : (before + after) / 2);
        }
      }
    });
  }

  /// Blurs `field`, which is 0 beyond the area.
  void Blur(double deviation) {
    for (int axis = 0; axis < 2; ++axis) {
      Pass([&](Index start, const Point2& stretch) {
        const double radius = BlurRadius * deviation * stretch[axis];
        std::vector<WeightedNode> others;
        double total = 0;
        for (auto k = -static_cast<Index>(radius); k <= static_cast<Index>(radius); ++k) {
          const double weight = std::pow(1 - static_cast<double>(k * k) / (radius * radius), 4);
          total += weight;
          Add(others, axis == 0 ? k : 0, axis == 0 ? 0 : k, weight);
        }
        for (WeightedNode& other : others) {
          other.weight /= static_cast<float>(total);
        }
        kernels.weightedSum(&field[start], others, count, &spareField[start]);
      });
      std::swap(field, spareField);
    }
  }

  /// `field`, times `tightness`, says how strictly slopes must be alike.
  void BlendAlong(double azimuth, double length, float tightness) {
    const Point2 way = {std::sin(azimuth * RadiansPerDegree), std::cos(azimuth * RadiansPerDegree)};
    Pass([&](Index start, const Point2& stretch) {
      const Point2 end = {way[0] * stretch[0] * length, way[1] * stretch[1] * length};
      // A node at each step, or at large scales a dozen.
      const double steps = std::min(12.0, std::max(std::abs(end[0]), std::abs(end[1])));
      std::vector<WeightedNode> others;
      for (int step = 1; step < steps; ++step) {
        const double along = step / steps;
        for (const double side : {-along, along}) {
          Add(others, std::llround(side * end[0]), std::llround(side * end[1]),
              (1 - along * along) * (1 - along * along));
        }
      }
      kernels.blendSlopes({&slopes[0][start], &slopes[1][start]}, &field[start], tightness, others,
                          count, {&spareSlopes[0][start], &spareSlopes[1][start]});
    });
    std::swap(slopes, spareSlopes);
  }

  void BlendSlopes() {
    BlendAlong(90, FirstBlend * scale, 0);
    BlendAlong(0, FirstBlend * scale, 0);
    Pass([&](Index start, const Point2&) {
      std::transform(&slopes[0][start], &slopes[0][start + count], &slopes[1][start], &field[start],
                     [](float p, float q) { return std::isnan(p) ? 0 : p * p + q * q; });
    });
    Blur(SteepnessBlur * scale);
    Pass([&](Index start, const Point2&) {
      std::transform(&field[start], &field[start + count], &field[start], [](float squares) {
        return 1 / (static_cast<float>(Tolerance * Tolerance) * squares + 1e-30F);
      });
    });
    float tightness = 1;
    for (const double azimuth : BlendAzimuths) {
      BlendAlong(azimuth, LaterBlends * scale, tightness);
      tightness *= Tightening;
    }
  }

  /// One step toward the heights that have the slopes, in the least squares.
  void Correct(double width) {
    Pass([&](Index start, const Point2& stretch) {
      kernels.excess(&heights[start], {&slopes[0][start], &slopes[1][start]}, Pitch(), stretch,
                     count, &field[start]);
    });
    Blur(width);
    // A blurred Laplacian answers no wave by more than 0.74 / width^2.
    const auto rate = static_cast<float>(1.2 * width * width);
    Pass([&](Index start, const Point2&) {
      std::transform(&heights[start], &heights[start + count], &field[start], &heights[start],
                     [rate](float height, float excess) { return height - rate * excess; });
    });
  }

  const ReliefKernels& kernels = BestReliefKernels();
  CellShape shape;
  Index firstRow;
  double scale;
  double most;
  std::vector<double> widths;
  Index passes;

  Execution execution;
  Index pass = 0;
  bool goesOn = true;
  Box area;
  Index count = 0;
  Box padded;

  /// The nodes that each of these has room for.
  Index room = 0;
  Buffer<float> heights;
  std::array<Buffer<float>, 2> slopes;
  std::array<Buffer<float>, 2> spareSlopes;
  Buffer<float> field;
  Buffer<float> spareField;
};

} // namespace

Index ReachOfGeneralizing(double nodes, double stretch) {
  const auto within = [stretch](double length) { return static_cast<Index>(length * stretch) + 1; };
  Index reach = 1 + within(FirstBlend * nodes) + within(BlurRadius * SteepnessBlur * nodes);
  for (const double azimuth : BlendAzimuths) {
    reach += within(LaterBlends * nodes * std::abs(std::sin(azimuth * RadiansPerDegree)));
  }
  for (const double width : CorrectionWidths(nodes, stretch)) {
    reach += within(BlurRadius * width);
  }
  return reach;
}

bool Generalize(const ReliefJob& job, double cells) {
  Generalizer generalizer(job, cells * job.nodesPerCell);
  const Index reach = generalizer.Reach();
  return ForEachNeighborhood(
      job, reach, 1, [&](const Neighborhood& around, const Execution& share) {
        const Index side = std::max<Index>(2048, 4 * reach);
        const std::vector<Box> blocks = around.Tiles(side, side);
        Index done = 0;
        return std::all_of(blocks.begin(), blocks.end(), [&](const Box& block) {
          return generalizer.Run(around, block,
                                 share.Share(done++, static_cast<Index>(blocks.size())));
        });
      });
}

} // namespace hillshade
