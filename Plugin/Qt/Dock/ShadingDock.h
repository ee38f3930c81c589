#pragma once

#include "Plugin/Qt/Dock/ShadingPanel.h"

#include <QDockWidget>
#include <QPointer>
#include <QTimer>

#include <optional>

class pqServerManagerModelItem;

namespace hillshade {

/// Holds the controls for whatever is active, and makes them anew when that changes.
class ShadingDock : public QDockWidget {
  Q_OBJECT

public:
  explicit ShadingDock(QWidget* parent);

  QAction* ShadedReliefAction() const { return shadeAction; }

protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

private:
  void Follow();
  void Clear();
  void OnRemoval(pqServerManagerModelItem* item);
  QWidget* MakeContents(const Target& active);

  QAction* shadeAction;
  std::optional<Target> target;
  QPointer<QWidget> contents;
  /// Defers the rebuilding: changes come in bursts, and some from the controls that it would
  /// delete.
  QTimer soon;
  ShadingPanel::Choices choices;
};

} // namespace hillshade
