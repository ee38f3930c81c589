#pragma once

#include "Core/Contours/HeightImage.h"

#include <string>

// Sizes on the screen are in dots, which are pixels until a screenshot is magnified.

namespace hillshade {

/// Every so many lines are an index contour, which is heavier and has labels.
constexpr int LinesPerIndex = 5;
constexpr double LabelFontSize = 11.5;

/// `interval` times the least of 1, 2, 5, 10, 20 and so on at which the lines leave room between
/// them, on ground that rises by `risePerDot`.
double UncrowdedInterval(double interval, double risePerDot);

struct ContourLabel {
  std::string text;
  /// The ends of a straight stretch of its contour, which the text fills.
  std::array<Vector3, 2> ends;
};

/// Chooses places on the index contours that `camera` has drawn into `image`: straight stretches
/// that are wholly in sight, apart from each other and clear of other index contours.
std::vector<ContourLabel> PlaceLabels(const HeightImage& image, const Projection& camera,
                                      double interval);

} // namespace hillshade
