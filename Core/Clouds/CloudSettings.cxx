#include "Core/Clouds/CloudSettings.h"

#include "Core/Clouds/Places.h"

namespace hillshade::clouds {
namespace {

void RequireFinite(const std::string& name, const Point3& vector) {
  if (!std::isfinite(vector[0] + vector[1] + vector[2])) {
    throw Error(name + " holds a number that is not finite. Correct it.");
  }
}

} // namespace

void CloudSettings::Validate() const {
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
