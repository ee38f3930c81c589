#pragma once

#include "Core/Clouds/Places.h"
#include "Core/Ranks/AllToAll.h"

namespace hillshade::clouds {

/// Space cut into one box per rank, each with about as many of the cloud's sites.
class Regions {
public:
  Regions(const std::vector<Place>& sites, const Communicator& communicator);

  /// Visits each rank whose box comes within `reach` of `place`: exactly one if that is 0.
  template <class Visitor>
  void Around(const Place& place, double reach, Visitor&& visit) const {
    Descend(0, static_cast<int>(cuts.size()), place, reach, visit);
  }

private:
  struct Cut {
    int axis = 0;
    double at = 0;
  };

  void Divide(int first, int end, Place* sample, Index count);

  template <class Visitor>
  void Descend(int first, int end, const Place& place, double reach, Visitor& visit) const {
    const int middle = (first + end) / 2;
    if (middle == first) {
      visit(first);
      return;
    }
    if (place[cuts[middle].axis] - reach < cuts[middle].at) {
      Descend(first, middle, place, reach, visit);
    }
    if (place[cuts[middle].axis] + reach >= cuts[middle].at) {
      Descend(middle, end, place, reach, visit);
    }
  }

  /// By the first rank beyond the cut.
  std::vector<Cut> cuts;
};

} // namespace hillshade::clouds
