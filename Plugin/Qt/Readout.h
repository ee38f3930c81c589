#pragma once

#include <vtkWeakPointer.h>

#include <QLabel>
#include <QPointer>
#include <QTimer>

#include <map>

class pqRenderView;
class vtkHardwareSelector;
class vtkSMProxy;

namespace hillshade {

/// Shows the position and the value of a display's node under the pointer.
///
/// A selection draws several frames, so one is made only when the pointer rests on a new picture.
/// Until the next frame, its buffers answer for every pixel.
class Readout : public QLabel {
  Q_OBJECT

public:
  Readout(vtkSMProxy* shownDisplay, pqRenderView* shownIn, QWidget* parent);
  ~Readout() override;

protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  void Forget();
  void Read();
  /// Whether the display is what ParaView selects at a pixel.
  bool Select(const unsigned pixel[2]);
  void NoteSelector();
  void Show(const QString& values);

  vtkWeakPointer<vtkSMProxy> display;
  QPointer<pqRenderView> view;
  QPointer<QWidget> canvas;
  /// Null while its buffers are not those of the picture on show.
  vtkWeakPointer<vtkHardwareSelector> selector;
  /// By the selector's number for a prop.
  std::map<int, bool> belongsToDisplay;
  QPoint pointer;
  bool hovering = false;
  QTimer rest;
};

} // namespace hillshade
