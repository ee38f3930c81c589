#include "Core/Contours/Contours.h"

#include "Core/Base/RoundNumbers.h"

#include <charconv>

namespace hillshade {
namespace {

// In dots.
constexpr double LeastMeanSpacing = 4;
constexpr double LargestBend = 2.6;
constexpr double LabelSpacing = 105;
constexpr double RepeatSpacing = 240;

std::string TextOf(double level) {
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), level + 0.0, std::chars_format::general, 10).ptr};
}

/// A label's place, in the image's cells.
struct Stretch {
  Point2 middle{};
  /// Of unit length, with the higher ground on its left.
  Point2 along{};
  double halfLength = 0;
  double level = 0;
  /// The lower, the better.
  double cost = 0;

  Point2 At(double share, double aside) const {
    return {middle[0] + share * halfLength * along[0] - aside * along[1],
            middle[1] + share * halfLength * along[1] + aside * along[0]};
  }
};

/// Lays a stretch along its contour. Returns false if it is no place for a label.
bool FitToContour(const HeightImage& image, double indexInterval, Stretch& stretch) {
  constexpr double reach = 0.5 * LabelFontSize / HeightImage::CellSize;
  constexpr std::array shares = {0.0, -1.0, 1.0, -0.67, 0.67, -0.33, 0.33};
  for (int round = 0; round < 2; ++round) {
    double mean = 0;
    double tilt = 0;
    double bend = 0;
    double rise = 0;
    for (const double share : shares) {
      const double above = image.At(stretch.At(share, reach)) - stretch.level;
      const double below = stretch.level - image.At(stretch.At(share, -reach));
      if (!(std::min(above, below) > 0 && above + below < 1.4 * indexInterval)) {
        return false;
      }
      const double aside = reach * (below - above) / (above + below);
      mean += aside / shares.size();
      tilt += aside * share / 3.1; // the sum of the squares of the shares
      bend = std::max(bend, std::abs(aside) * HeightImage::CellSize);
      rise = std::max(rise, (above + below) / indexInterval);
    }
    if (round == 1) {
      // Level text on gentle ground is the easiest to read.
      stretch.cost = bend / LargestBend + rise + 0.3 * std::abs(stretch.along[1]);
      return bend < LargestBend;
    }
    const Point2 end = stretch.At(1, mean + tilt);
    stretch.middle = stretch.At(0, mean);
    const Point2 step = {end[0] - stretch.middle[0], end[1] - stretch.middle[1]};
    const double length = std::hypot(step[0], step[1]);
    stretch.along = {step[0] / length, step[1] / length};
  }
  return false;
}

std::vector<Stretch> FindStretches(const HeightImage& image, double indexInterval) {
  std::vector<Stretch> found;
  for (Index j = 2; j + 2 < image.Size()[1]; j += 2) {
    for (Index i = 2; i + 2 < image.Size()[0]; i += 2) {
      const double height = image.At(i, j);
      const Point2 slope = {(image.At(i + 2, j) - image.At(i - 2, j)) / 4,
                            (image.At(i, j + 2) - image.At(i, j - 2)) / 4};
      const double steepness = std::sqrt(slope[0] * slope[0] + slope[1] * slope[1]);
      Stretch stretch;
      stretch.level = std::round(height / indexInterval) * indexInterval;
      const double uphill = (stretch.level - height) / steepness;
      if (!(std::abs(uphill) < 1)) {
        continue;
      }
      stretch.along = {slope[1] / steepness, -slope[0] / steepness};
      stretch.middle = {static_cast<double>(i), static_cast<double>(j)};
      stretch.middle = stretch.At(0, uphill);
      const auto letters = static_cast<double>(TextOf(stretch.level).size());
      stretch.halfLength = (0.28 * letters + 0.2) * LabelFontSize / HeightImage::CellSize;
      if (FitToContour(image, indexInterval, stretch)) {
        found.push_back(stretch);
      }
    }
  }
  return found;
}

} // namespace

double UncrowdedInterval(double interval, double risePerDot) {
  const double least = LeastMeanSpacing * risePerDot / interval;
  if (!(least > 1 && least < Infinity)) {
    return interval;
  }
  return interval * RoundNumber::AtLeast(least).Value();
}

std::vector<ContourLabel> PlaceLabels(const HeightImage& image, const Projection& camera,
                                      double interval) {
  std::vector<Stretch> stretches = FindStretches(image, LinesPerIndex * interval);
  std::stable_sort(stretches.begin(), stretches.end(),
                   [](const Stretch& a, const Stretch& b) { return a.cost < b.cost; });
  std::vector<Stretch> taken;
  std::vector<ContourLabel> labels;
  for (const Stretch& stretch : stretches) {
    const auto isNear = [&](const Stretch& other) {
      const double room =
          (other.level == stretch.level ? RepeatSpacing : LabelSpacing) / HeightImage::CellSize;
      const Point2 step = {other.middle[0] - stretch.middle[0],
                           other.middle[1] - stretch.middle[1]};
      return step[0] * step[0] + step[1] * step[1] < room * room;
    };
    if (std::none_of(taken.begin(), taken.end(), isNear) && !std::isnan(image.At(stretch.middle))) {
      taken.push_back(stretch);
      labels.push_back({TextOf(stretch.level),
                        {image.PointAt(camera, stretch.At(-1, 0), stretch.middle),
                         image.PointAt(camera, stretch.At(1, 0), stretch.middle)}});
    }
  }
  return labels;
}

} // namespace hillshade
