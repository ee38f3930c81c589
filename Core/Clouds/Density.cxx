#include "Core/Clouds/Density.h"

namespace hillshade::clouds {
namespace {

using Size = std::array<Index, 3>;

/// No voxel, and no site's shadow, is wider than this share of the cloud.
constexpr double Coarsest = 1.0 / 32;
/// Distances in voxels stop here, so that one more still fits a byte.
constexpr std::uint8_t FarthestMove = 254;

void ChooseVoxels(const Neighborhoods& cloud, const BoundingSphere& sphere, Density& density) {
  // The kernel counts voxels in floats.
  const Index budget = std::clamp<Index>(32 * cloud.siteCount, 1 << 18, 1 << 24);
  const double longest = sphere.LongestSide();
  density.voxelSide = std::clamp(0.6 * cloud.reach, longest / 4096, longest * Coarsest);
  for (;; density.voxelSide *= 1.02) {
    for (int axis = 0; axis < 3; ++axis) {
      const double half = sphere.halfSides[axis];
      density.size[axis] = static_cast<Index>(2 * half / density.voxelSide) + 4;
      density.origin[axis] = -half - 1.5 * density.voxelSide;
    }
    if (density.VoxelCount() <= budget) {
      return;
    }
  }
}

/// Whole numbers, `unit` to a site, so that the order of the sum does not matter.
void Bin(const std::vector<Place>& sites, const Density& density, double unit,
         std::uint32_t* weights) {
  const Size strides = {1, density.size[0], density.size[0] * density.size[1]};
  const double perSide = 1 / density.voxelSide;
  for (const Place& site : sites) {
    Index corner = 0;
    std::array<Point2, 3> shares{};
    bool inside = true;
    for (int axis = 0; axis < 3; ++axis) {
      const double at = (site[axis] - density.origin[axis]) * perSide - 0.5;
      inside = inside && at >= 0 && at < static_cast<double>(density.size[axis] - 1);
      const auto below = static_cast<Index>(inside ? at : 0);
      corner += below * strides[axis];
      shares[axis] = {static_cast<double>(below + 1) - at, at - static_cast<double>(below)};
    }
    for (int k = 0; k < 2 && inside; ++k) {
      for (int j = 0; j < 2; ++j) {
        std::uint32_t* pair = weights + corner + j * strides[1] + k * strides[2];
        const double share = unit * shares[1][j] * shares[2][k];
        const auto both = static_cast<std::uint32_t>(2 * share + 1) / 2;
        const auto first = static_cast<std::uint32_t>(2 * share * shares[0][0] + 1) / 2;
        pair[0] += first;
        pair[1] += both - first;
      }
    }
  }
}

/// The weight of the column that a site typically lies in, seen along the axis that makes it least.
double TypicalColumn(const std::uint32_t* weights, const Size& size) {
  std::array<std::vector<std::uint32_t>, 3> views = {std::vector<std::uint32_t>(size[1] * size[2]),
                                                     std::vector<std::uint32_t>(size[0] * size[2]),
                                                     std::vector<std::uint32_t>(size[0] * size[1])};
  for (Index k = 0; k < size[2]; ++k) {
    for (Index j = 0; j < size[1]; ++j, weights += size[0]) {
      std::uint32_t row = 0;
      for (Index i = 0; i < size[0]; ++i) {
        row += weights[i];
        views[1][k * size[0] + i] += weights[i];
        views[2][j * size[0] + i] += weights[i];
      }
      views[0][k * size[1] + j] = row;
    }
  }
  double least = Infinity;
  for (const auto& columns : views) {
    double sum = 0;
    double squares = 0;
    for (const double column : columns) {
      sum += column;
      squares += column * column;
    }
    least = std::min(least, squares / std::max(1.0, sum));
  }
  return least;
}

/// Lowers each distance to one more than that of a neighbour earlier in memory.
void SweepDistances(std::uint8_t* distances, const Size& size) {
  const Index width = size[0];
  std::vector<std::uint8_t> scratch(width + 2, FarthestMove);
  std::uint8_t* const nearest = scratch.data() + 1;
  for (Index k = 0; k < size[2]; ++k) {
    for (Index j = 0; j < size[1]; ++j) {
      std::fill_n(nearest, width, FarthestMove);
      for (const auto& [y, z] : {std::pair{j - 1, k}, {j - 1, k - 1}, {j, k - 1}, {j + 1, k - 1}}) {
        if (y >= 0 && y < size[1] && z >= 0) {
          std::transform(nearest, nearest + width, distances + (z * size[1] + y) * width, nearest,
                         [](std::uint8_t a, std::uint8_t b) { return std::min(a, b); });
        }
      }
      std::uint8_t* const row = distances + (k * size[1] + j) * width;
      for (Index i = 0; i < width; ++i) {
        const std::uint8_t around = std::min(nearest[i], std::min(nearest[i - 1], nearest[i + 1]));
        row[i] = std::min(row[i], static_cast<std::uint8_t>(around + 1));
      }
      for (Index i = 1, last = row[0]; i < width; ++i) {
        last = std::min<Index>(row[i], last + 1);
        row[i] = static_cast<std::uint8_t>(last);
      }
    }
  }
}

} // namespace

Density::Density(const Neighborhoods& cloud, const BoundingSphere& sphere,
                 const Communicator& communicator) {
  ChooseVoxels(cloud, sphere, *this);
  const Index count = VoxelCount();
  // The whole cloud's weight fits 32 bits.
  const auto unit = static_cast<double>(
      std::clamp<Index>((Index{1} << 31) / std::max<Index>(1, cloud.siteCount), 8, 4096));
  Buffer<std::uint32_t> weights;
  Buffer<std::uint8_t> distances;
  communicator.together([&] {
    weights = Buffer<std::uint32_t>(count, 0);
    distances = Buffer<std::uint8_t>(count);
    voxels = Buffer<float>(count);
    Bin(cloud.Share(), *this, unit, weights.Data());
  });
  communicator.reduce(weights.Data(), count, Reduction::Sum);

  constexpr double typicalDepth = 4;
  crossSection =
      std::min(typicalDepth * voxelSide * voxelSide * unit / TypicalColumn(weights.Data(), size),
               std::pow(sphere.LongestSide() * Coarsest, 2));

  std::transform(weights.Data(), weights.Data() + count, distances.Data(),
                 [](std::uint32_t weight) { return weight > 0 ? 0 : FarthestMove; });
  for (int pass = 0; pass < 2; ++pass) { // forward, and then backward
    SweepDistances(distances.Data(), size);
    std::reverse(distances.Data(), distances.Data() + count);
  }
  std::transform(weights.Data(), weights.Data() + count, distances.Data(), voxels.Data(),
                 [perUnit = static_cast<float>(1 / unit)](std::uint32_t weight, std::uint8_t gap) {
                   return static_cast<float>(weight) * perUnit - static_cast<float>(gap);
                 });
}

} // namespace hillshade::clouds
