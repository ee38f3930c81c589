#include "Core/Daylight/SunDisc.h"

namespace hillshade {

std::vector<SunStrip> StripsOf(const Sunlight& sun, int most) {
  const int count = std::min(most, sun.softness > 8 ? 5 : sun.softness > 1 ? 3 : 1);
  std::vector<SunStrip> strips;
  for (int strip = -count / 2; strip <= count / 2; ++strip) {
    // Gauss's rule for the weight of a circle's chords.
    const double angle = Pi * strip / (count + 1);
    Sunlight own = sun;
    own.aside = std::sin(angle) * sun.softness / 2;
    own.softness *= std::cos(angle);
    strips.push_back({own, 2 * std::pow(std::cos(angle), 2) / (count + 1)});
  }
  return strips;
}

bool CastStripShadows(Occlusion& occlusion, const std::vector<SunStrip>& strips,
                      const std::vector<std::uint8_t*>& shadows, const Communicator& ranks,
                      const Execution& execution) {
  const std::vector<Index>& sizes = occlusion.Sizes();
  const auto count = static_cast<Index>(strips.size());
  std::vector<Buffer<std::uint8_t>> memory;
  std::vector<std::uint8_t*> later;
  ranks.together([&] {
    for (std::size_t part = 0; part < sizes.size() && count > 1; ++part) {
      later.push_back(memory.emplace_back(sizes[part]).Data());
    }
  });
  double done = 0;
  for (Index strip = 0; strip < count; ++strip) {
    if (!occlusion.Shadows(strips[strip].sun, strip == 0 ? shadows : later,
                           execution.Share(strip, count))) {
      return false;
    }
    done += strips[strip].share;
    const auto weight = static_cast<std::uint16_t>(std::lround(256 * strips[strip].share / done));
    for (std::size_t part = 0; part < sizes.size() && strip > 0; ++part) {
      ParallelFor(sizes[part], 1, {execution.threads, {}}, [&]() -> Worker {
        return [weight, mean = shadows[part], next = later[part]](Index begin, Index end) {
          std::transform(
              mean + begin, mean + end, next + begin, mean + begin,
              [weight](std::uint8_t a, std::uint8_t b) {
                return static_cast<std::uint16_t>(a * (256 - weight) + b * weight + 128) >> 8;
              });
        };
      });
    }
  }
  return true;
}

} // namespace hillshade
