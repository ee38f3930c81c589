#include "Plugin/Qt/ShadeAction.h"

#include "vtkSMShadedRelief.h"

#include <pqActiveObjects.h>
#include <pqObjectBuilder.h>
#include <pqPVApplicationCore.h>
#include <pqRenderView.h>
#include <pqServerManagerModel.h>
#include <pqUndoStack.h>
#include <vtkPVDataInformation.h>
#include <vtkSMParaViewPipelineControllerWithRendering.h>
#include <vtkSMViewLayoutProxy.h>
#include <vtkSMViewProxy.h>

#include <QCoreApplication>

namespace hillshade {
namespace {

/// The active view if it can draw terrain, or else a new one.
pqView* RenderView() {
  pqActiveObjects& active = pqActiveObjects::instance();
  if (!qobject_cast<pqRenderView*>(active.activeView())) {
    vtkSMViewLayoutProxy* layout = active.activeLayout();
    const int location = active.activeLayoutLocation();
    pqView* view = pqApplicationCore::instance()->getObjectBuilder()->createView(
        pqRenderView::renderViewType(), active.activeServer());
    vtkNew<vtkSMParaViewPipelineControllerWithRendering>()->AssignViewToLayout(view->getViewProxy(),
                                                                               layout, location);
    active.setActiveView(view);
    // The camera is fitted to the size that the layout gives the view.
    QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
  }
  return active.activeView();
}

} // namespace

ShadeAction::ShadeAction(QObject* parent)
    : QAction(QIcon(":/Hillshade/Hillshade.svg"), tr("Shaded Relief"), parent) {
  setObjectName("ShadedRelief");
  setToolTip(tr("Show the active source as shaded relief"));
  setStatusTip(toolTip());
  const auto refresh = [this] { setEnabled(CanShade()); };
  connect(&pqActiveObjects::instance(), &pqActiveObjects::portChanged, this, refresh,
          Qt::QueuedConnection);
  const pqServerManagerModel* model = pqApplicationCore::instance()->getServerManagerModel();
  connect(model, &pqServerManagerModel::modifiedStateChanged, this, refresh, Qt::QueuedConnection);
  connect(this, &QAction::triggered, this, &ShadeAction::Shade);
  refresh();
}

bool ShadeAction::CanShade() {
  pqOutputPort* port = pqActiveObjects::instance().activePort();
  if (!port || port->getSource()->modifiedState() == pqProxy::UNINITIALIZED) {
    return port != nullptr;
  }
  vtkPVDataInformation* data = port->getDataInformation();
  return data->DataSetTypeIsA("vtkDataSet") ||
         (data->IsCompositeDataSet() && data->GetNumberOfPoints() > 0);
}

void ShadeAction::Shade() {
  pqOutputPort* port = pqActiveObjects::instance().activePort();
  if (!port) {
    return;
  }
  BEGIN_UNDO_SET(tr("Shaded Relief"));
  pqView* view = RenderView();
  if (port->getSource()->modifiedState() != pqProxy::UNMODIFIED) {
    pqPVApplicationCore::instance()->applyPipeline();
  }
  const vtkNew<vtkSMShadedRelief> relief;
  relief->SetDisplay(vtkNew<vtkSMParaViewPipelineControllerWithRendering>()->Show(
      port->getSourceProxy(), port->getPortNumber(), view->getViewProxy()));
  relief->SetView(view->getProxy());
  relief->Apply();
  view->render();
  END_UNDO_SET();
}

} // namespace hillshade
