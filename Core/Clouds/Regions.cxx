#include "Core/Clouds/Regions.h"

namespace hillshade::clouds {

Regions::Regions(const std::vector<Place>& sites, const Communicator& communicator)
    : cuts(communicator.size) {
  constexpr Index samplesPerRank = 128;
  const auto count = static_cast<Index>(sites.size());
  const Index stride = 1 + Total(count, communicator.gather) / (samplesPerRank * communicator.size);
  std::vector<Place> sample;
  for (Index site = stride / 2; site < count; site += stride) {
    sample.push_back(sites[site]);
  }
  sample = GatherRecords(sample, communicator.gather);
  Divide(0, communicator.size, sample.data(), static_cast<Index>(sample.size()));
}

void Regions::Divide(int first, int end, Place* sample, Index count) {
  const int middle = (first + end) / 2;
  if (middle == first || count == 0) {
    return;
  }
  Point3 sides{};
  for (int axis = 0; axis < 3; ++axis) {
    Interval side;
    std::for_each(sample, sample + count, [&](const Place& place) { side.Include(place[axis]); });
    sides[axis] = side.Length();
  }
  const auto axis = static_cast<int>(std::max_element(sides.begin(), sides.end()) - sides.begin());
  const Index before = count * (middle - first) / (end - first);
  std::nth_element(sample, sample + before, sample + count,
                   [&](const Place& a, const Place& b) { return a[axis] < b[axis]; });
  cuts[middle] = {axis, sample[before][axis]};
  Divide(first, middle, sample, before);
  Divide(middle, end, sample + before, count - before);
}

} // namespace hillshade::clouds
