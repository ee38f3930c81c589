#include "Plugin/Qt/Widgets/ProfileLineWidget.h"

#include <pqApplicationCore.h>
#include <pqProxy.h>
#include <pqServerManagerModel.h>

namespace hillshade {

ProfileLineWidget::ProfileLineWidget(vtkSMProxy* filter, vtkSMPropertyGroup* group, QWidget* panel)
    : pqLinePropertyWidget(filter, group, panel) {
  const auto item = [filter] {
    return pqApplicationCore::instance()->getServerManagerModel()->findItem<pqProxy*>(filter);
  };
  connect(this, &ProfileLineWidget::startInteraction, this, [this, item] {
    wasApplied = item() && item()->modifiedState() == pqProxy::UNMODIFIED;
    if (item() && item()->modifiedState() != pqProxy::UNINITIALIZED) {
      drag.Begin(tr("Move Profile"), proxy());
    }
  });
  connect(this, &ProfileLineWidget::interaction, this, [this] {
    if (drag.IsActive()) {
      drag.Move([this] { apply(); });
    }
  });
  connect(this, &ProfileLineWidget::endInteraction, this, [this] { drag.End(); });
  // Queued, as the panel has yet to hear of the change.
  connect(
      this, &ProfileLineWidget::endInteraction, this,
      [this, item] {
        if (wasApplied && item()) {
          item()->setModifiedState(pqProxy::UNMODIFIED);
        }
      },
      Qt::QueuedConnection);
}

} // namespace hillshade
