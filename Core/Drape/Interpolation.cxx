#include "Core/Drape/Interpolation.h"

namespace hillshade {
namespace {

/// One height of a line of nodes. Beside a hole, the spline uses only the nodes on this side of it.
double SplineAt(const double* line, const Axis& axis, double position, const CubicTaps& taps) {
  const AreaTaps oneRow(0, 1);
  const auto heightAt = [line](Index node, Index) { return line[node]; };
  if (const auto mean = Interpolate(taps, oneRow, heightAt); mean.IsComplete()) {
    return mean.OfKnown();
  }
  if (std::isnan(line[taps.nearest])) {
    return Missing;
  }
  Range known = {taps.nearest, taps.nearest + 1};
  while (known.begin > taps.nodes.begin && !std::isnan(line[known.begin - 1])) {
    --known.begin;
  }
  while (known.end < taps.nodes.end && !std::isnan(line[known.end])) {
    ++known.end;
  }
  return Interpolate(CubicTaps(axis, position, known), oneRow, heightAt).OfKnown();
}

/// Interpolates along the rows, and returns the result transposed.
std::vector<double> SmoothRows(const std::vector<double>& heights, const Axis& from,
                               const Axis& to) {
  const Index rows = static_cast<Index>(heights.size()) / from.Size();
  std::vector<double> smooth(rows * to.Size());
  for (Index i = 0; i < to.Size(); ++i) {
    const CubicTaps taps(from, to[i], {0, from.Size()});
    for (Index j = 0; j < rows; ++j) {
      smooth[i * rows + j] = SplineAt(&heights[j * from.Size()], from, to[i], taps);
    }
  }
  return smooth;
}

} // namespace

CubicTaps::CubicTaps(const Axis& axis, double position, const Range& usable)
    : nearest(std::clamp(axis.Nearest(position), usable.begin, usable.Last())) {
  const Index left = nearest - ((position < axis[nearest]) == axis.Ascends() ? 1 : 0);
  nodes = Range{left + 1, left + 1}.Grown(Reach) & usable;
  if (!usable.Holds(left) || !usable.Holds(left + 1)) {
    weights[nearest - nodes.begin] = 1;
    AddSlope(axis, nearest, usable, position - axis[nearest]);
    return;
  }
  const double step = axis[left + 1] - axis[left];
  const double t = (position - axis[left]) / step;
  const double rightWeight = t * t * (3 - 2 * t);
  weights[left - nodes.begin] = 1 - rightWeight;
  weights[left + 1 - nodes.begin] = rightWeight;
  AddSlope(axis, left, usable, step * t * (1 - t) * (1 - t));
  AddSlope(axis, left + 1, usable, step * t * t * (t - 1));
}

/// Adds `factor` times the derivative at `node` of the Lagrange polynomial around it.
void CubicTaps::AddSlope(const Axis& axis, Index node, const Range& usable, double factor) {
  const Index radius = std::clamp<Index>(std::min(node - usable.begin, usable.Last() - node), 1, 2);
  const Range around = Range{node, node + 1}.Grown(radius) & usable;
  for (Index other = around.begin; other < around.end; ++other) {
    if (other == node) {
      continue;
    }
    double weight = factor / (axis[other] - axis[node]);
    for (Index k = around.begin; k < around.end; ++k) {
      weight *= k == node || k == other ? 1 : (axis[node] - axis[k]) / (axis[other] - axis[k]);
    }
    weights[other - nodes.begin] += weight;
    weights[node - nodes.begin] -= weight;
  }
}

std::vector<double> SmoothHeights(const std::vector<double>& heights,
                                  const std::array<Axis, 2>& from, const std::array<Axis, 2>& to) {
  return SmoothRows(SmoothRows(heights, from[0], to[0]), from[1], to[1]);
}

} // namespace hillshade
