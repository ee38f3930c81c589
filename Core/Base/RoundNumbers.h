#pragma once

#include <cmath>

namespace hillshade {

/// 1, 2 or 5 times a power of ten.
struct RoundNumber {
  /// The largest that is at most `limit`.
  static RoundNumber AtMost(double limit) {
    const double power = std::pow(10, std::floor(std::log10(limit)));
    return {limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1, power};
  }
  /// The least that is at least `limit`.
  static RoundNumber AtLeast(double limit) {
    const RoundNumber below = AtMost(limit);
    return below.Value() >= limit ? below
           : below.digit == 5     ? RoundNumber{1, 10 * below.power}
                                  : RoundNumber{below.digit == 1 ? 2 : 5, below.power};
  }

  double Value() const { return digit * power; }

  int digit;
  double power;
};

} // namespace hillshade
