#include "Plugin/Qt/Widgets/Edits.h"

#include "Plugin/Qt/Widgets/Views.h"

#include <pqApplicationCore.h>
#include <pqUndoStack.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMPropertyIterator.h>
#include <vtkSMProxy.h>
#include <vtkSMTrace.h>
#include <vtkSmartPointer.h>

#include <utility>

namespace hillshade {

Edit::Edit(const QString& label, vtkSMProxy* proxy) : edited(proxy) {
  start.Modified();
  BEGIN_UNDO_SET(label);
}

Edit::~Edit() {
  if (edited && vtkSMTrace::GetActiveTracer()) {
    Trace();
  }
  END_UNDO_SET();
}

/// A trace item that stayed open would also record the read-only properties that frames update.
void Edit::Trace() const {
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", edited.Get());
  const auto properties = vtk::TakeSmartPointer(edited->NewPropertyIterator());
  for (properties->Begin(); !properties->IsAtEnd(); properties->Next()) {
    vtkSMProperty* property = properties->GetProperty();
    if (!property->GetInformationOnly() && !property->GetIsInternal() &&
        property->GetMTime() > start) {
      property->Modified();
    }
  }
  edited->UpdateVTKObjects();
}

Drag::Drag() {
  // With no interval, it fires once the waiting pointer events are delivered.
  idle.setSingleShot(true);
  QObject::connect(&idle, &QTimer::timeout, &idle, [this] { Flush(); });
}

void Drag::Begin(const QString& label, vtkSMProxy* proxy) {
  if (!edit) {
    edit = std::make_unique<Edit>(label, proxy);
    dragged = proxy;
  }
}

void Drag::Move(std::function<void()> change) {
  pending = std::move(change);
  if (!idle.isActive()) {
    idle.start();
  }
}

void Drag::End() {
  SetDraft(false);
  dragged = nullptr;
  Flush();
  DrawChangedViews();
  edit.reset();
}

void Drag::SetDraft(bool draft) {
  if (vtkSMProperty* property = dragged ? dragged->GetProperty("HillshadeDraft") : nullptr) {
    vtkSMPropertyHelper(property).Set(draft ? 1 : 0);
    dragged->UpdateVTKObjects();
  }
}

void Drag::Flush() {
  if (const auto change = std::exchange(pending, nullptr)) {
    SetDraft(true);
    change();
    DrawChangedViews();
  }
}

} // namespace hillshade
