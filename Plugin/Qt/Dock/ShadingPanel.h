#pragma once

#include "Plugin/Qt/Dock/Target.h"
#include "Plugin/Qt/Widgets/Edits.h"

#include <QPointer>
#include <QWidget>

class pqProxyWidget;
class QCheckBox;
class QVBoxLayout;

namespace hillshade {

class Applicability;
class SunHandle;
class SunWidget;

/// The dock's controls for one target. Their widgets, and the rules for which are shown, are the
/// Properties panel's.
class ShadingPanel : public QWidget {
  Q_OBJECT

public:
  /// `handleChoice` outlives the panel, so that it holds for the next target.
  ShadingPanel(const Target& driven, bool& handleChoice, QWidget* parent);
  ~ShadingPanel() override;

private Q_SLOTS:
  void RefreshViewOptions();

private:
  void AddHeading(const QString& text);
  pqProxyWidget* AddRows(const char* name, vtkSMProxy* proxy,
                         std::initializer_list<const char*> properties);
  void MakeSlidersLive(pqProxyWidget* rows);
  void AddLight();
  void AddViewOptions(SunWidget* dial);
  void AddGeometry();

  Target target;
  bool& handleIsOn;
  QVBoxLayout* column;
  const Applicability* sunMatters = nullptr;
  QWidget* followCamera = nullptr;
  QCheckBox* showHandle = nullptr;
  /// The view's widget owns it too.
  QPointer<SunHandle> handle;
  Drag drag;
};

} // namespace hillshade
