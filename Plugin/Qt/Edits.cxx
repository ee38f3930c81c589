#include "Plugin/Qt/Edits.h"

#include <pqApplicationCore.h>
#include <pqServerManagerModel.h>
#include <pqUndoStack.h>
#include <pqView.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMViewProxy.h>

#include <QWidget>

#include <utility>

namespace hillshade {

void DrawChangedViews() {
  const auto views = pqApplicationCore::instance()->getServerManagerModel()->findItems<pqView*>();
  for (pqView* view : views) {
    if (view->getViewProxy()->GetNeedsUpdate() && view->widget()->isVisible()) {
      view->forceRender();
    }
  }
}

Edit::Edit(const QString& label, vtkSMProxy* proxy) {
  trace = vtkSMTrace::TraceItemArgs().arg("proxy", proxy);
  BEGIN_UNDO_SET(label);
}

Edit::~Edit() {
  END_UNDO_SET();
}

void SetAndDraw(const QString& label, vtkSMProxy* proxy, const std::string& property, int value) {
  const Edit edit(label, proxy);
  vtkSMPropertyHelper(proxy, property.c_str()).Set(value);
  proxy->UpdateVTKObjects();
  DrawChangedViews();
}

Drag::Drag() {
  // With no interval, it fires once the waiting pointer events are delivered.
  idle.setSingleShot(true);
  QObject::connect(&idle, &QTimer::timeout, &idle, [this] { Flush(); });
}

void Drag::Begin(const QString& label, vtkSMProxy* proxy) {
  if (!edit) {
    edit = std::make_unique<Edit>(label, proxy);
  }
}

void Drag::Move(std::function<void()> change) {
  pending = std::move(change);
  if (!idle.isActive()) {
    idle.start();
  }
}

void Drag::End() {
  Flush();
  edit.reset();
}

void Drag::Flush() {
  if (const auto change = std::exchange(pending, nullptr)) {
    change();
    DrawChangedViews();
  }
}

} // namespace hillshade
