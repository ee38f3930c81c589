#pragma once

#include <QWidget>

#include <functional>

class vtkSMProxy;

namespace hillshade {

/// Buttons that recolour a display or a filter.
class Swatches : public QWidget {
  Q_OBJECT

public:
  Swatches(vtkSMProxy* coloredProxy, QWidget* parent);

  static vtkSMProxy* MapOf(vtkSMProxy* colored);

private:
  void Recolor(const std::function<void(vtkSMProxy*)>& change);
  void Import();

  vtkSMProxy* colored;
};

} // namespace hillshade
