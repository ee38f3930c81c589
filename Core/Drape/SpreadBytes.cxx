#include "Core/Drape/SpreadBytes.h"

#include "Core/Drape/PixelFinder.h"
#include "Core/Kernels/Kernels.h"

namespace hillshade {
namespace {

struct Between {
  Index first;
  float share;
};

std::vector<Between> PlacesAlong(const Grid& coarse, const Grid& fine, int axis) {
  PixelFinder finder;
  finder.image = coarse;
  const Index last = (axis == 0 ? coarse.columns : coarse.rows).Size() - 1;
  std::vector<Between> places;
  for (Index node = 0; node < (axis == 0 ? fine.columns : fine.rows).Size(); ++node) {
    const Point2 position = axis == 0 ? fine.Position(node, 0) : fine.Position(0, node);
    const double at = std::clamp(finder.PixelAt(position)[axis], 0.0, static_cast<double>(last));
    const Index first = std::min(static_cast<Index>(at), last - 1);
    places.push_back({first, static_cast<float>(at - static_cast<double>(first))});
  }
  return places;
}

float Mix(float a, float b, float share) {
  return std::isnan(a) ? b : std::isnan(b) ? a : a + share * (b - a);
}

} // namespace

Buffer<std::uint8_t> SpreadBytes(const Grid& coarse, const std::uint8_t* bytes, const Grid& fine,
                                 const Execution& execution) {
  const std::vector<Between> columns = PlacesAlong(coarse, fine, 0);
  const std::vector<Between> rows = PlacesAlong(coarse, fine, 1);
  const Index width = coarse.columns.Size();
  Buffer<std::uint8_t> spread(fine.columns.Size() * fine.rows.Size());
  ParallelFor(fine.rows.Size(), fine.columns.Size(), execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      std::array<std::vector<float>, 2> pair;
      for (Index j = begin; j < end; ++j) {
        for (int side = 0; side < 2; ++side) {
          const Index row = rows[j].first + side;
          pair[side].resize(width);
          BestKernels().narrow.loadRow(coarse.heights, 0, row, width, pair[side].data());
          std::transform(pair[side].begin(), pair[side].end(), bytes + row * width,
                         pair[side].begin(),
                         [](float height, float byte) { return height * 0 + byte; });
        }
        std::transform(pair[0].begin(), pair[0].end(), pair[1].begin(), pair[0].begin(),
                       [&](float a, float b) { return Mix(a, b, rows[j].share); });
        std::transform(columns.begin(), columns.end(), spread.Data() + j * fine.columns.Size(),
                       [row = pair[0].data()](const Between& at) {
                         const float value = Mix(row[at.first], row[at.first + 1], at.share) + 0.5F;
                         return static_cast<std::uint8_t>(value > 0 ? value : 0);
                       });
      }
    };
  });
  return spread;
}

} // namespace hillshade
