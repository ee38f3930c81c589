#include "Plugin/Qt/Widgets/LiveWidget.h"

#include "Plugin/Proxies/Display/Controls.h"

#include <pqCoreUtilities.h>
#include <pqProxyWidget.h>
#include <pqSMAdaptor.h>
#include <pqUndoStack.h>
#include <vtkCommand.h>
#include <vtkSMProperty.h>
#include <vtkSMProxy.h>

namespace hillshade {

vtkSMProperty* LiveWidget::Watch(const char* name) {
  vtkSMProperty* watched = ShadingProperty(proxy(), name);
  if (watched) {
    for (const auto event :
         {vtkCommand::ModifiedEvent, vtkCommand::UncheckedPropertyModifiedEvent}) {
      pqCoreUtilities::connect(watched, event, this, SLOT(Refresh()));
    }
  }
  return watched;
}

void LiveWidget::Propose(vtkSMProperty* target, const QVariantList& values) {
  if (!proposed.contains(target)) {
    proposed << target;
  }
  pqSMAdaptor::setMultipleElementProperty(target, values, pqSMAdaptor::UNCHECKED);
}

void LiveWidget::apply() {
  BEGIN_UNDO_SET(tr("Move Sun"));
  for (vtkSMProperty* target : std::exchange(proposed, {})) {
    pqSMAdaptor::setMultipleElementProperty(
        target, pqSMAdaptor::getMultipleElementProperty(target, pqSMAdaptor::UNCHECKED));
  }
  proxy()->UpdateVTKObjects();
  END_UNDO_SET();
}

void LiveWidget::reset() {
  for (vtkSMProperty* target : std::exchange(proposed, {})) {
    target->ClearUncheckedElements();
  }
}

void LiveWidget::BeginDrag(const QString& label) {
  dragging = true;
  const auto* panel = qobject_cast<pqProxyWidget*>(parentWidget());
  if (panel && panel->applyChangesImmediately()) {
    drag.Begin(label, proxy());
  }
}

void LiveWidget::Changed() {
  if (drag.IsActive()) {
    drag.Move([this] { apply(); });
    return;
  }
  Q_EMIT changeAvailable();
  if (!dragging) {
    Q_EMIT changeFinished();
  }
}

void LiveWidget::EndDrag() {
  dragging = false;
  if (drag.IsActive()) {
    drag.End();
  } else {
    Q_EMIT changeFinished();
  }
}

} // namespace hillshade
