#pragma once

#include "Plugin/Qt/Widgets/Edits.h"

#include <pqPropertyWidget.h>

namespace hillshade {

/// A widget for several properties. Where its panel needs no Apply, the view follows its drags.
class LiveWidget : public pqPropertyWidget {
  Q_OBJECT

public:
  using pqPropertyWidget::pqPropertyWidget;

  void apply() override;
  void reset() override;

protected Q_SLOTS:
  /// Shows the properties' unchecked values.
  virtual void Refresh() = 0;

protected:
  /// Refreshes when the shading property `name` changes. Null if the proxy lacks it.
  vtkSMProperty* Watch(const char* name);

  /// Sets a property's unchecked value, to be applied or reset with the panel.
  void Propose(vtkSMProperty* target, const QVariantList& values);

  void BeginDrag(const QString& label);
  /// After one or more proposals.
  void Changed();
  void EndDrag();

private:
  QList<vtkSMProperty*> proposed;
  bool dragging = false;
  Drag drag;
};

} // namespace hillshade
