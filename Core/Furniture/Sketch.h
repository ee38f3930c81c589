#pragma once

#include "Core/Grid/Grid.h"

#include <string>

namespace hillshade {

/// A box in pixels.
using PixelBox = std::array<Interval, 2>;

/// What is to be drawn over a picture, in pixels and in two colours: ink and paper.
struct Sketch {
  /// Convex, and anticlockwise.
  struct Shape {
    std::vector<Point2> corners;
    bool isPaper = false;
    bool hasHalo = true;
  };
  struct Label {
    Point2 middle;
    std::string text;
    /// Anticlockwise.
    double degrees = 0;
    bool hasHalo = true;
  };

  /// The width of a line, in whole pixels.
  double Stroke() const { return std::max(1.0, std::round(em / 12)); }
  /// Level and upright lines are moved onto whole pixels.
  void AddLine(const Point2& from, const Point2& to, bool withHalo);
  /// With a rim of ink.
  void AddShape(const std::vector<Point2>& corners, bool isPaper);
  /// From an estimate of the letters' widths.
  PixelBox BoxOf(const Label& label) const;
  bool IsFree(const PixelBox& box) const;

  /// The size of the font.
  double em = 12;
  std::vector<Shape> shapes;
  std::vector<Label> labels;
  /// Where no more labels may go.
  std::vector<PixelBox> taken;
};

/// Moves the sides of a convex, anticlockwise polygon outward.
std::vector<Point2> Widened(const std::vector<Point2>& corners, double distance);

/// With at most that many decimals, and groups of three digits if there are more than four.
std::string NumberText(double value, int decimals);
/// Such as 42°30'N, to a tenth of a second. `axis` is 0 for a longitude.
std::string AngleText(double degrees, int axis);

} // namespace hillshade
