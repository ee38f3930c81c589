#pragma once

#include "Core/Base/Types.h"

#include <functional>
#include <vector>

namespace hillshade {

struct ColorMap {
  /// Constant outside the knots. A colour that is wholly transparent must be 0.
  std::function<Rgba(double)> color;
  /// Where the map may bend or jump.
  std::vector<double> knots;
  bool logarithmic = false;
  /// The knots are labels, so values between them mean nothing.
  bool categorical = false;
};

/// A colour map sampled once. Even bins give most values their colour in one load; a bin that
/// holds a step sends its values to an exact list of segments, so that the step does not move.
class ColorTable {
public:
  /// The first and last bins lie outside the map's range; the one after them is for NaN.
  static constexpr int BinCount = 8192;
  static constexpr Rgba LookUpPiece = 1;

  explicit ColorTable(const ColorMap& map);

  struct Segment {
    double begin = 0;
    double end = 0;
    Rgba color = 0;
  };
  const Segment& SegmentAt(double value) const;

  const Rgba* Bins() const { return bins.data(); }
  bool IsCategorical() const { return categorical; }
  bool HasSteps() const { return stepped; }
  bool IsLogarithmic() const { return logarithmic; }
  double Low() const { return low; }
  /// The fractional bin of a value: linear in the value or in its logarithm.
  double BinOf(double value) const;
  double BinsPerUnit() const { return binsPerUnit; }

private:
  double ValueOf(double bin) const;
  void SampleSegments(const ColorMap& map);
  void FillBins();

  bool categorical;
  bool stepped = false;
  bool logarithmic = false;
  double low = 0;
  double binsPerUnit = 1;
  std::vector<Segment> segments;
  std::vector<Rgba> bins;
};

} // namespace hillshade
