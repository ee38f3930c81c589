#include "Core/Color/ColorTable.h"

#include <algorithm>
#include <cmath>

namespace hillshade {
namespace {

constexpr int GuardBins = 2;

bool AreClose(Rgba a, Rgba b) {
  const auto close = [&](int channel) {
    return std::abs(ChannelOf(a, channel) - ChannelOf(b, channel)) <= 1;
  };
  return close(0) && close(1) && close(2) && close(3);
}

} // namespace

ColorTable::ColorTable(const ColorMap& map) : categorical(map.categorical) {
  Interval range;
  for (const double knot : map.knots) {
    range.Include(knot);
  }
  low = range.Empty() ? 0 : range.low;
  logarithmic = map.logarithmic && low > 0;
  const double length = logarithmic ? std::log(range.high / low) : range.Length();
  binsPerUnit = length > 0 ? (BinCount - 2 * GuardBins) / length : 1;
  SampleSegments(map);
  FillBins();
}

double ColorTable::BinOf(double value) const {
  return GuardBins + binsPerUnit * (logarithmic ? std::log(value / low) : value - low);
}

double ColorTable::ValueOf(double bin) const {
  const double offset = (bin - GuardBins) / binsPerUnit;
  return logarithmic ? low * std::exp(offset) : low + offset;
}

void ColorTable::SampleSegments(const ColorMap& map) {
  // A stack of the values still to visit, the lowest on top.
  std::vector<double> pending;
  constexpr int binsPerSample = 16;
  for (int bin = 0; bin <= BinCount; bin += binsPerSample) {
    pending.push_back(ValueOf(bin));
  }
  for (const double knot : map.knots) {
    pending.insert(pending.end(),
                   {std::nextafter(knot, -Infinity), knot, std::nextafter(knot, Infinity)});
  }
  std::sort(pending.rbegin(), pending.rend());

  double previous = pending.back();
  segments.push_back({-Infinity, Infinity, map.color(previous)});
  while (!pending.empty()) {
    const double value = pending.back();
    const Rgba color = map.color(value);
    const double middle = previous / 2 + value / 2;
    const bool divisible = middle > previous && middle < value;
    if (divisible && !AreClose(color, segments.back().color)) {
      pending.push_back(middle);
      continue;
    }
    if (color != segments.back().color) {
      segments.back().end = divisible ? middle : value;
      segments.push_back({segments.back().end, Infinity, color});
    }
    previous = value;
    pending.pop_back();
  }
}

void ColorTable::FillBins() {
  // The kernel finds the bin in single precision, so a bin answers for values a little outside it.
  constexpr double margin = 0.25;
  bins.assign(BinCount + 1, 0);
  auto first = segments.begin();
  for (int bin = 0; bin < BinCount; ++bin) {
    const double begin = ValueOf(bin - margin);
    const double middle = ValueOf(bin + 0.5);
    const double end = ValueOf(bin + 1 + margin);
    const auto reaching = [&](auto from, double value) {
      return std::find_if(from, segments.end() - 1,
                          [&](const Segment& p) { return p.end > value; });
    };
    first = reaching(first, begin);
    const Rgba color = reaching(first, middle)->color;
    const bool smooth = std::all_of(first, reaching(first, end) + 1,
                                    [&](const Segment& p) { return AreClose(p.color, color); });
    bins[bin] = smooth ? color : LookUpPiece;
    stepped = stepped || !smooth;
  }
}

const ColorTable::Segment& ColorTable::SegmentAt(double value) const {
  return *std::partition_point(segments.begin(), segments.end() - 1,
                               [&](const Segment& segment) { return segment.end <= value; });
}

} // namespace hillshade
