#pragma once

#include "Core/Base/Types.h"

namespace hillshade {

/// Sums over nodes, from which the mean and the spread of the slope toward any azimuth follow.
struct SlopeMoments {
  double count = 0;
  double p = 0;
  double q = 0;
  double pp = 0;
  double pq = 0;
  double qq = 0;

  void Add(const SlopeMoments& other) {
    count += other.count;
    p += other.p;
    q += other.q;
    pp += other.pp;
    pq += other.pq;
    qq += other.qq;
  }
};

} // namespace hillshade
