#pragma once

#include "Plugin/Qt/Widgets/Edits.h"

#include <vtkSmartPointer.h>

#include <QWidget>

class pqServer;
class QLabel;
class QSlider;
class QToolButton;

namespace hillshade {

/// A slider with a play button, and the coordinate of the layer on show.
class LayerSlider : public QWidget {
  Q_OBJECT

public:
  /// Through the Layer property of a display or a filter.
  static LayerSlider* ForLayers(vtkSMProxy* chooser, QWidget* parent);
  /// Through ParaView's time steps, with their dates if the reader above `source` knows them.
  static LayerSlider* ForTimes(pqServer* server, vtkSMProxy* source, QWidget* parent);

private Q_SLOTS:
  void Refresh();

private:
  struct Layers {
    /// The proxy that `select` edits.
    vtkSmartPointer<vtkSMProxy> proxy;
    std::function<int()> last;
    std::function<int()> current;
    std::function<QString()> coordinate;
    std::function<void(int)> select;
  };

  LayerSlider(Layers steps, QWidget* parent);
  void Watch(vtkSMProxy* proxy, const std::string& name);
  void Select(int layer);
  void Play(bool on);

  Layers layers;
  QToolButton* play;
  QSlider* slider;
  QLabel* coordinate;
  QTimer frames;
  int layerBeforePlay = 0;
  Drag drag;
};

} // namespace hillshade
