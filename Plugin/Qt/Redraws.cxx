#include "Plugin/Qt/Redraws.h"

#include "Bridge/Pipeline/Redraw.h"
#include "Plugin/Qt/Widgets/Views.h"

#include <pqAnimationManager.h>
#include <pqPVApplicationCore.h>
#include <pqRenderView.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkWeakPointer.h>

#include <QTimer>

#include <algorithm>
#include <vector>

namespace hillshade {
namespace {

class ViewRedraws : public QObject {
public:
  explicit ViewRedraws(pqRenderView* shown)
      : QObject(shown), view(shown), renderer(shown->getRenderViewProxy()->GetRenderer()),
        observer(renderer->AddObserver(RedrawPromise::Event, this, &ViewRedraws::Promise)) {
    constexpr int milliseconds = 30;
    timer.setInterval(milliseconds);
    connect(&timer, &QTimer::timeout, this, &ViewRedraws::RedrawIfDue);
    connect(view, &pqView::beginRender, this, &ViewRedraws::Forget);
  }
  ViewRedraws(const ViewRedraws&) = delete;
  ViewRedraws& operator=(const ViewRedraws&) = delete;

  ~ViewRedraws() override {
    if (renderer) {
      renderer->RemoveObserver(observer);
    }
  }

private:
  void Promise(vtkObject*, unsigned long, void* data) {
    // ParaView keeps a screenshot in the back buffer, and so does a selection.
    const bool isSaved = !renderer->GetRenderWindow()->GetSwapBuffers() && !renderer->GetSelector();
    if (isSaved || pqPVApplicationCore::instance()->animationManager()->animationPlaying()) {
      return;
    }
    static_cast<RedrawPromise*>(data)->ask = [this](std::function<bool()> isDue) {
      // A still frame follows those of a moving camera anyway.
      if (renderer->GetRenderWindow()->GetDesiredUpdateRate() <= 1) {
        awaited.push_back(std::move(isDue));
        timer.start();
      }
    };
  }

  void RedrawIfDue() {
    if (std::any_of(awaited.begin(), awaited.end(), [](const auto& isDue) { return isDue(); })) {
      Forget();
      view->render();
    }
  }

  void Forget() {
    awaited.clear();
    timer.stop();
  }

  pqRenderView* view;
  vtkWeakPointer<vtkRenderer> renderer;
  unsigned long observer;
  QTimer timer;
  std::vector<std::function<bool()>> awaited;
};

} // namespace

void RedrawAsTilesArrive(QObject* parent) {
  WatchEveryView(parent, [](pqView* view) {
    if (auto* renderView = qobject_cast<pqRenderView*>(view)) {
      new ViewRedraws(renderView);
    }
  });
}

} // namespace hillshade
