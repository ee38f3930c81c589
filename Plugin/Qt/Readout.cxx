#include "Plugin/Qt/Readout.h"

#include "Plugin/Proxies/Display/Controls.h"
#include "vtkPVHillshadeReadout.h"

#include <pqQVTKWidget.h>
#include <pqRenderView.h>
#include <pqUndoStack.h>
#include <vtkClientServerStream.h>
#include <vtkCollection.h>
#include <vtkCommand.h>
#include <vtkHardwareSelector.h>
#include <vtkPVDataInformation.h>
#include <vtkPVRenderView.h>
#include <vtkRenderer.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMSession.h>

#include <QMouseEvent>

namespace hillshade {
namespace {

/// Longer than a layer is shown for while a cube plays, so that playing is not slowed.
constexpr int RestMilliseconds = 200;
/// A grid has a node for every pixel; a mesh's nearest one may be this many pixels away.
constexpr int MeshReach = 40;

} // namespace

Readout::Readout(vtkSMProxy* shownDisplay, pqRenderView* shownIn, QWidget* parent)
    : QLabel(parent), display(shownDisplay), view(shownIn),
      canvas(qobject_cast<pqQVTKWidget*>(shownIn->widget())->renderWidget()) {
  setObjectName("Readout");
  setTextFormat(Qt::PlainText);
  setFrameShape(QFrame::StyledPanel);
  setMargin(4);
  setWordWrap(true);
  setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  setMinimumHeight(3 * fontMetrics().lineSpacing() + 12);
  Show({});
  canvas->installEventFilter(this);
  connect(view, &pqView::endRender, this, &Readout::Forget);
  rest.setSingleShot(true);
  connect(&rest, &QTimer::timeout, this, &Readout::Read);
}

Readout::~Readout() = default;

bool Readout::eventFilter(QObject*, QEvent* event) {
  if (const auto* mouse = dynamic_cast<QMouseEvent*>(event)) {
    pointer = mouse->pos();
    hovering = mouse->buttons() == Qt::NoButton;
    rest.start(selector ? 0 : RestMilliseconds);
  } else if (event->type() == QEvent::Leave) {
    hovering = false;
    Show({});
  }
  return false;
}

void Readout::Forget() {
  selector = nullptr;
  Show({});
  rest.start(RestMilliseconds);
}

void Readout::NoteSelector() {
  if (vtkHardwareSelector* active = view->getRenderViewProxy()->GetRenderer()->GetSelector()) {
    selector = active;
  }
}

bool Readout::Select(const unsigned pixel[2]) {
  vtkSMRenderViewProxy* proxy = view->getRenderViewProxy();
  const int x = static_cast<int>(pixel[0]);
  const int y = static_cast<int>(pixel[1]);
  const int region[] = {x, y, x, y};
  const vtkNew<vtkCollection> displays;
  const vtkNew<vtkCollection> selections;
  const pqScopedUndoExclude unrecorded;
  // The view shows its selector only to the renderer, and only while it fills the buffers.
  const auto observer =
      proxy->GetRenderer()->AddObserver(vtkCommand::StartEvent, this, &Readout::NoteSelector);
  if (!selector) {
    vtkClientServerStream refill;
    refill << vtkClientServerStream::Invoke << VTKOBJECT(proxy) << "InvalidateCachedSelection"
           << vtkClientServerStream::End;
    proxy->GetSession()->ExecuteStream(proxy->GetLocation(), refill);
  }
  if (vtkPVHillshadeReadout::NodesAreCells(display)) {
    proxy->SelectSurfaceCells(region, displays, selections);
  } else {
    proxy->SelectSurfacePoints(region, displays, selections);
  }
  proxy->GetRenderer()->RemoveObserver(observer);
  return displays->IsItemPresent(display) != 0;
}

void Readout::Read() {
  if (!hovering || !isVisible() || !view || !display || !canvas->rect().contains(pointer)) {
    return;
  }
  const int mode = vtkSMPropertyHelper(view->getProxy(), "InteractionMode").GetAsInt();
  if (mode != vtkPVRenderView::INTERACTION_MODE_2D &&
      mode != vtkPVRenderView::INTERACTION_MODE_3D) {
    Show({}); // the selector is the user's
    return;
  }
  const int* size = view->getRenderViewProxy()->GetRenderer()->GetSize();
  const unsigned pixel[] = {
      static_cast<unsigned>((pointer.x() + 0.5) / canvas->width() * size[0]),
      static_cast<unsigned>((1 - (pointer.y() + 0.5) / canvas->height()) * size[1])};
  if (!selector) {
    Select(pixel);
  }
  if (!selector) {
    return;
  }
  unsigned found[2];
  const int reach = DataOf(display)->DataSetTypeIsA("vtkPointSet") ? MeshReach : 0;
  const auto hit = selector->GetPixelInformation(pixel, reach, found);
  if (hit.Valid && !belongsToDisplay.count(hit.PropID)) {
    belongsToDisplay[hit.PropID] = Select(found);
  }
  Show(hit.Valid && belongsToDisplay[hit.PropID]
           ? QString::fromStdString(vtkPVHillshadeReadout::Describe(
                 display, hit.ProcessID, hit.CompositeID, hit.AttributeID))
           : QString());
}

void Readout::Show(const QString& values) {
  setText(values.isEmpty() ? tr("Point at the map to read its values.") : values);
}

} // namespace hillshade
