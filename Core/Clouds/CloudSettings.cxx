#include "Core/Clouds/CloudSettings.h"

#include "Core/Clouds/Places.h"

namespace hillshade::clouds {
namespace {

template <class AnySettings, class Visitor>
void ForEachNumber(AnySettings& settings, Visitor&& visit) {
  constexpr double large = 1e6;
  visit("Source", settings.source, {0, 6});
  visit("Mood", settings.mood, {0, 3});
  visit("Normals", settings.normals, {0, 3});
  visit("Softness", settings.softness, {0, 1});
  visit("Falloff", settings.falloff, {0, large});
  visit("SpotSize", settings.spotSize, {0.001, large});
  visit("Standoff", settings.standoff, {0, large});
  visit("OrbitRadius", settings.orbitRadius, {0, large});
  visit("LightCount", settings.lightCount, {1, MostLamps});
  visit("Speed", settings.speed, {-large, large});
  visit("CastShadows", settings.castShadows, {0, 1});
  visit("ShadowDensity", settings.shadowDensity, {0, large});
  visit("PointRadius", settings.pointRadius, {0, 1e30});
}

void RequireFinite(const std::string& name, const Point3& vector) {
  if (!std::isfinite(vector[0] + vector[1] + vector[2])) {
    throw Error(name + " holds a number that is not finite. Correct it.");
  }
}

} // namespace

void CloudSettings::Set(std::string_view name, double value) {
  ForEachNumber(*this, [&](std::string_view candidate, auto& member, Interval) {
    member = candidate == name ? static_cast<std::decay_t<decltype(member)>>(value) : member;
  });
}

void CloudSettings::Validate() const {
  ForEachNumber(*this, [](const char* name, auto member, Interval allowed) {
    RequireWithin(name, static_cast<double>(member), allowed.low, allowed.high);
  });
  if (!FollowsView(source)) {
    return;
  }
  if (lightPositions.size() > MostLamps) {
    throw Error("LightPosition holds " + std::to_string(lightPositions.size()) +
                " points. Give at most " + std::to_string(MostLamps) + ".");
  }
  for (const Point3& position : lightPositions) {
    RequireFinite("LightPosition", position);
  }
  RequireFinite("ViewDirection", viewDirection);
  if (UnitVector(lightDirection) == Point3{}) {
    throw Error("LightDirection has no direction. Give it a finite vector other than 0, 0, 0.");
  }
}

} // namespace hillshade::clouds
