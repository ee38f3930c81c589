#pragma once

#include "Plugin/Qt/Dock/Target.h"
#include "Plugin/Qt/Widgets/Edits.h"

#include <QPointer>
#include <QWidget>

#include <vector>

class pqProxyWidget;
class QCheckBox;

namespace hillshade {

class Applicability;
class SunHandle;
class SunWidget;

/// The dock's controls for one target. Their widgets, and the rules for which are shown, are the
/// Properties panel's.
class ShadingPanel : public QWidget {
  Q_OBJECT

public:
  /// What the user has chosen that no proxy holds. It lasts from one target to the next.
  struct Choices {
    QString page;
    bool handleIsOn = false;
  };

  ShadingPanel(const Target& driven, Choices& kept, QWidget* parent);
  ~ShadingPanel() override;

private Q_SLOTS:
  void RefreshViewOptions();

private:
  pqProxyWidget* AddRows(QLayout* page, const char* name, vtkSMProxy* proxy,
                         const std::vector<const char*>& properties);
  void MakeSlidersLive(pqProxyWidget* rows);
  void AddLight(QLayout* page);
  void AddViewOptions(QLayout* page, SunWidget* dial);
  void AddShading(QLayout* page);
  void AddShape(QLayout* page);
  void AddColors(QLayout* page);

  Target target;
  Choices& choices;
  const Applicability* sunMatters = nullptr;
  QWidget* followCamera = nullptr;
  QCheckBox* showHandle = nullptr;
  /// The view's widget owns it too.
  QPointer<SunHandle> handle;
  Drag drag;
};

} // namespace hillshade
