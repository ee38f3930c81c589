#pragma once

#include <pqDockWindowInterface.h>
#include <pqPropertyWidgetInterface.h>
#include <pqToolBarInterface.h>

#include <QObject>

namespace hillshade {
class ShadingDock;
}

/// All that the plugin adds to ParaView's window.
class HillshadeInterfaces : public QObject,
                            public pqDockWindowInterface,
                            public pqToolBarInterface,
                            public pqPropertyWidgetInterface {
  Q_OBJECT
  Q_INTERFACES(pqDockWindowInterface pqToolBarInterface pqPropertyWidgetInterface)

public:
  using QObject::QObject;

  QString dockArea() const override { return "Right"; }
  QDockWidget* dockWindow(QWidget* window) override;
  QToolBar* toolBar(QWidget* window) override;
  pqPropertyWidget* createWidgetForProperty(vtkSMProxy* proxy, vtkSMProperty* property,
                                            QWidget* panel) override;
  pqPropertyWidget* createWidgetForPropertyGroup(vtkSMProxy* proxy, vtkSMPropertyGroup* group,
                                                 QWidget* panel) override;
  void createDefaultWidgetDecorators(pqPropertyWidget* widget) override;

private:
  hillshade::ShadingDock* dock = nullptr;
};
