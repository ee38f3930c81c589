#include "Plugin/Qt/Widgets/Views.h"

#include <pqApplicationCore.h>
#include <pqServerManagerModel.h>
#include <pqView.h>
#include <vtkSMViewProxy.h>

#include <QWidget>

namespace hillshade {

void DrawChangedViews() {
  const auto views = pqApplicationCore::instance()->getServerManagerModel()->findItems<pqView*>();
  for (pqView* view : views) {
    if (view->getViewProxy()->GetNeedsUpdate() && view->widget()->isVisible()) {
      view->forceRender();
    }
  }
}

void WatchEveryView(QObject* owner, const std::function<void(pqView*)>& visit) {
  const pqServerManagerModel* model = pqApplicationCore::instance()->getServerManagerModel();
  for (pqView* view : model->findItems<pqView*>()) {
    visit(view);
  }
  QObject::connect(model, &pqServerManagerModel::viewAdded, owner, visit);
}

} // namespace hillshade
