#include "Plugin/Qt/Widgets/Applicability.h"

#include <pqPropertyWidgetDecorator.h>
#include <vtkPVXMLElement.h>
#include <vtkSMProperty.h>

namespace hillshade {

Applicability::Applicability(vtkSMProxy* owner, vtkSMProperty* subject, QWidget* parent)
    : pqPropertyWidget(owner, parent) {
  hide();
  vtkPVXMLElement* hints = subject->GetHints();
  for (unsigned index = 0; hints && index < hints->GetNumberOfNestedElements(); ++index) {
    vtkPVXMLElement* hint = hints->GetNestedElement(index);
    if (std::string_view(hint->GetName()) == "PropertyWidgetDecorator") {
      connect(pqPropertyWidgetDecorator::create(hint, this),
              &pqPropertyWidgetDecorator::visibilityChanged, this, &Applicability::changed);
    }
  }
}

bool Applicability::Holds() const {
  return std::all_of(decorators().begin(), decorators().end(),
                     [](const auto& decorator) { return decorator->canShowWidget(true); });
}

} // namespace hillshade
