#include "Core/Clouds/Lamps.h"

#include "Core/Shade/Light.h"

namespace hillshade::clouds {
namespace {

constexpr Tint Warm = {1, 0.86F, 0.66F};
constexpr Tint Cool = {0.7F, 0.85F, 1};

Tint ColorOf(Mood mood, std::size_t lamp) {
  constexpr std::array<Tint, 4> mixed = {
      {{1, 0.8F, 0.5F}, {0.45F, 0.7F, 1}, {1, 0.5F, 0.7F}, {0.55F, 1, 0.7F}}};
  const std::array<Tint, 4> byMood = {{{1, 1, 1}, Warm, Cool, mixed[lamp % mixed.size()]}};
  return byMood[static_cast<std::size_t>(mood)];
}

Vector3 TowardSun(const LightSettings& light) {
  return Widened(Light(light, {}).sun);
}

/// Gives the phases of one wave after another, in turns. Their rates come from the square roots of
/// the primes, so that no path ever closes and no two keep step.
class Waves {
public:
  explicit Waves(double elapsed) : time(elapsed) {}

  double Next() {
    const auto isPrime = [](int number) {
      int divisor = 2;
      while (number % divisor != 0) {
        ++divisor;
      }
      return divisor == number;
    };
    while (!isPrime(++prime)) {
    }
    const double fraction = std::fmod(std::sqrt(prime), 1);
    return (0.25 + 0.5 * fraction) * time;
  }

private:
  double time;
  int prime = 1;
};

/// `start` sets the lamps apart at time 0, in turns.
Point3 MovingPlace(const CloudSettings& settings, const BoundingSphere& sphere, double start,
                   Waves& waves) {
  if (settings.source == LightSource::Orbit) {
    // It stays above the horizon, since from below a landscape is dark.
    LightSettings angles;
    angles.sunAzimuth = 315 + 360 * (start + waves.Next());
    angles.sunElevation = 45 + 25 * std::sin(2 * Pi * (start + waves.Next()));
    return UnitVector(TowardSun(angles)) * settings.orbitRadius;
  }
  Point3 place{};
  for (int axis = 0; axis < 3; ++axis) {
    const double phase = start + (axis + 1) / 12.0 + waves.Next();
    const double swing =
        settings.source == LightSource::Bounce
            ? 1 - 4 * std::abs(std::remainder(phase - 0.25, 1))
            : 0.4 * std::sin(2 * Pi * phase) + 0.17 * std::sin(2 * Pi * (start + 2 * waves.Next()));
    place[axis] = swing * sphere.halfSides[axis];
  }
  return place;
}

Lamp Spotlight(const CloudSettings& settings, const BoundingSphere& sphere) {
  constexpr double nearest = 2; // or the beam would fill the picture of a camera inside the cloud
  Lamp lamp;
  lamp.beam = UnitVector(settings.lightDirection);
  lamp.place = settings.lightPositions.empty()
                   ? lamp.beam * -nearest
                   : Widened(sphere.PlaceOf(settings.lightPositions.front()));
  lamp.beamWidth = std::sin(std::atan2(settings.spotSize, std::max(lamp.place.Length(), nearest)));
  return lamp;
}

} // namespace

std::vector<Lamp> LampsAt(double time, const CloudSettings& settings,
                          const BoundingSphere& sphere) {
  const Vector3 backward = -UnitVector(settings.lightDirection);
  std::vector<Lamp> lamps;
  if (MovesWithTime(settings.source)) {
    if (!(std::abs(time) < 1e290)) {
      throw Error("The lights cannot move, because the time is too large or not a number.");
    }
    Waves waves(time * settings.speed);
    for (int index = 0; index < settings.lightCount; ++index) {
      const double start = static_cast<double>(index) / settings.lightCount;
      lamps.push_back({false, MovingPlace(settings, sphere, start, waves)});
    }
  } else if (settings.source == LightSource::Selection) {
    for (const Point3& point : settings.lightPositions) {
      lamps.push_back({false, Widened(sphere.PlaceOf(point)) + backward * settings.standoff});
    }
  } else if (settings.source == LightSource::Pointer) {
    lamps.push_back(Spotlight(settings, sphere));
  } else {
    lamps.push_back(
        {true, settings.source == LightSource::Sun ? TowardSun(settings.light) : backward});
  }
  for (std::size_t index = 0; index < lamps.size(); ++index) {
    lamps[index].color = ColorOf(settings.mood, index);
    if (settings.source == LightSource::Pointer || settings.source == LightSource::Orbit) {
      // However far outside it stands, it is as bright on the near side of the cloud.
      lamps[index].fadesFrom = std::max(0.0, lamps[index].place.Length() - 0.5);
    }
  }
  return lamps;
}

Tint AmbientTint(Mood mood) {
  return mood == Mood::Mixed ? Cool : ColorOf(mood, 0);
}

Eye::Ray Eye::Through(const Point2& pointer) const {
  const Vector3 aside = (right * pointer[0] + up * pointer[1]) * halfHeight;
  return parallel ? Ray{position + aside, forward} : Ray{position, UnitVector(forward + aside)};
}

Point3 Eye::SunInPicture(const LightSettings& light) const {
  const Point3 sun = TowardSun(light);
  return forward * sun[2] - right * sun[0] - up * sun[1];
}

} // namespace hillshade::clouds
