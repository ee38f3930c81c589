#include "Core/Relief/Octaves.h"

namespace hillshade {
namespace {

Range Halved(const Range& nodes) {
  return {nodes.begin >> 1, (nodes.Last() >> 1) + 1};
}

/// Halves by the weights 1, 3, 3, 1 what `valueOf` makes of each value. A node that lacks its
/// partner gets an empty one, and the pairs are mirrored at the edges, so that every node counts
/// alike.
template <class ValueOf>
FloatImage Halve(const FloatImage& fine, float empty, const ValueOf& valueOf) {
  FloatImage coarse({Halved(fine.nodes.columns), Halved(fine.nodes.rows)});
  const Range& rows = coarse.nodes.rows;
  const Index count = fine.nodes.columns.Size();
  const Index halves = coarse.nodes.columns.Size();
  const std::vector<float> nothing(count, empty);
  const auto rowAt = [&](Index row) {
    row = std::clamp(row, 2 * rows.begin, 2 * rows.end - 1);
    return fine.nodes.rows.Holds(row) ? fine.Row(row) : nothing.data();
  };
  std::vector<float> memory(2 * halves + 2);
  float* line = memory.data();
  float* sums = line + fine.nodes.columns.begin - 2 * coarse.nodes.columns.begin + 1;
  for (Index j = rows.begin; j < rows.end; ++j) {
    const float* a = rowAt(2 * j - 1);
    const float* b = rowAt(2 * j);
    const float* c = rowAt(2 * j + 1);
    const float* d = rowAt(2 * j + 2);
    for (Index i = 0; i < count; ++i) {
      sums[i] = valueOf(a[i]) + valueOf(d[i]) + 3 * (valueOf(b[i]) + valueOf(c[i]));
    }
    line[0] = line[1];
    line[2 * halves + 1] = line[2 * halves];
    float* row = coarse.Row(j);
    for (Index i = 0; i < halves; ++i) {
      row[i] = (line[2 * i] + line[2 * i + 3] + 3 * (line[2 * i + 1] + line[2 * i + 2])) / 64;
    }
  }
  return coarse;
}

/// What a level lacks of a round blur, in its own nodes. Halving and doubling back give 3/8.
double LackingVariance(double stretch) {
  return 0.375 * (stretch * stretch - 1);
}

/// Each pass adds up to 1/2.
constexpr double VariancePerPass = 0.5;

/// Blurs each row by its own variances along the two axes.
void Widen(FloatImage& image, std::vector<Point2> variances) {
  const Index count = image.nodes.columns.Size();
  const auto isLeft = [](const Point2& variance) { return variance[0] + variance[1] > 0; };
  while (std::any_of(variances.begin(), variances.end(), isLeft)) {
    const FloatImage before = image;
    for (Index j = image.nodes.rows.begin; j < image.nodes.rows.end; ++j) {
      std::array<float, 2> shares{};
      for (int axis = 0; axis < 2; ++axis) {
        double& left = variances[j - image.nodes.rows.begin][axis];
        shares[axis] = static_cast<float>(std::min(left, VariancePerPass) / 2);
        left = std::max(0.0, left - VariancePerPass);
      }
      const float* above = before.Row(j - 1);
      const float* own = before.Row(j);
      const float* below = before.Row(j + 1);
      float* row = image.Row(j);
      const auto blur = [&](Index i, Index left, Index right) {
        row[i] = own[i] + shares[0] * (own[left] + own[right] - 2 * own[i]) +
                 shares[1] * (above[i] + below[i] - 2 * own[i]);
      };
      blur(0, 0, std::min<Index>(1, count - 1));
      for (Index i = 1; i < count - 1; ++i) {
        blur(i, i - 1, i + 1);
      }
      blur(count - 1, std::max<Index>(0, count - 2), count - 1);
    }
  }
}

} // namespace

Octaves::Octaves(const FloatImage& heights, int most, const StretchOfRow& stretchAt) {
  const auto same = [](float value) { return value; };
  FloatImage sum =
      Halve(heights, Missing, [](float height) { return std::isnan(height) ? 0.0F : height; });
  FloatImage weight =
      Halve(heights, Missing, [](float height) { return std::isnan(height) ? 0.0F : 1.0F; });
  while (true) {
    std::vector<Point2> variances;
    for (Index j = sum.nodes.rows.begin; j < sum.nodes.rows.end; ++j) {
      const Point2 stretch = stretchAt(std::ldexp(static_cast<double>(j) + 0.5, Top() + 1) - 0.5);
      variances.push_back({LackingVariance(stretch[0]), LackingVariance(stretch[1])});
    }
    Widen(sum, variances);
    Widen(weight, variances);
    Level& level = levels.emplace_back(Level{FloatImage(sum.nodes), std::move(weight)});
    std::transform(sum.values.begin(), sum.values.end(), level.weight.values.begin(),
                   level.mean.values.begin(),
                   [](float total, float share) { return share > 0 ? total / share : 0; });
    if (most < 0 ? sum.nodes.Size() == 1 : Top() >= most) {
      return;
    }
    sum = Halve(sum, 0, same);
    weight = Halve(level.weight, 0, same);
  }
}

Index Octaves::Reach(int level, double stretch) {
  const auto passes = static_cast<Index>(std::ceil(LackingVariance(stretch) / VariancePerPass));
  return (3 + 2 * passes) << level;
}

FloatImage Octaves::Descend(FloatImage sum, int level,
                            const std::function<double(int)>& weightOf) const {
  std::vector<float> scratch;
  for (int finer = Top() - 1; finer >= level; --finer) {
    const FloatImage& mean = Mean(finer);
    const auto weight = static_cast<float>(weightOf(finer));
    FloatImage next(mean.nodes);
    for (Index j = next.nodes.rows.begin; j < next.nodes.rows.end; ++j) {
      DoubleRow(sum, next.nodes.columns, j, scratch, next.Row(j));
    }
    std::transform(next.values.begin(), next.values.end(), mean.values.begin(), next.values.begin(),
                   [weight](float coarser, float own) { return coarser + weight * own; });
    sum = std::move(next);
  }
  return sum;
}

void DoubleRow(const FloatImage& coarse, const Range& columns, Index row,
               std::vector<float>& scratch, float* values) {
  const Index count = coarse.nodes.columns.Size();
  scratch.resize(3 * count + 2);
  float* line = &scratch[1];
  const float* nearer = coarse.Row(row >> 1);
  const float* further = coarse.Row((row >> 1) + ((row & 1) != 0 ? 1 : -1));
  for (Index i = 0; i < count; ++i) {
    line[i] = (3 * nearer[i] + further[i]) / 16;
  }
  line[-1] = line[0];
  line[count] = line[count - 1];
  float* doubled = line + count + 1;
  for (Index i = 0; i < count; ++i) {
    doubled[2 * i] = 3 * line[i] + line[i - 1];
    doubled[2 * i + 1] = 3 * line[i] + line[i + 1];
  }
  std::copy_n(doubled + columns.begin - 2 * coarse.nodes.columns.begin, columns.Size(), values);
}

} // namespace hillshade
