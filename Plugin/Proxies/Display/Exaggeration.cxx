#include "Plugin/Proxies/Display/Exaggeration.h"

#include "Plugin/Proxies/Display/Controls.h"

#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <sstream>

namespace hillshade {
namespace {

struct ExaggerationFit {
  double value = Missing;
  std::string elevation;
};

/// Nothing if the user has set it.
std::optional<ExaggerationFit> StandingFit(vtkSMProxy* proxy) {
  if (!proxy->HasAnnotation(FittedExaggeration)) {
    return std::nullopt;
  }
  std::istringstream text(proxy->GetAnnotation(FittedExaggeration));
  text.imbue(std::locale::classic());
  ExaggerationFit fit;
  std::getline((text >> fit.value).ignore(), fit.elevation);
  const double now =
      vtkSMPropertyHelper(ShadingProperty(proxy, "VerticalExaggeration")).GetAsDouble();
  return std::abs(now - fit.value) <= 1e-12 * fit.value ? std::optional(fit) : std::nullopt;
}

} // namespace

void NoteFittedExaggeration(vtkSMProxy* proxy, const DataSummary& data) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << data.exaggeration << ' ' << data.elevation.name;
  proxy->SetAnnotation(FittedExaggeration, text.str().c_str());
}

bool SuitsOtherHeights(vtkSMProxy* proxy, const std::string& elevation) {
  const auto fit = StandingFit(proxy);
  return fit && fit->elevation != elevation;
}

void RefitExaggeration(vtkSMProxy* proxy, const DataSummary& data) {
  const auto fit = StandingFit(proxy);
  if (data.valid && fit &&
      (fit->elevation != data.elevation.name || fit->value >= 10 * data.exaggeration ||
       data.exaggeration >= 10 * fit->value)) {
    vtkSMPropertyHelper(ShadingProperty(proxy, "VerticalExaggeration")).Set(data.exaggeration);
    NoteFittedExaggeration(proxy, data);
  }
}

} // namespace hillshade
