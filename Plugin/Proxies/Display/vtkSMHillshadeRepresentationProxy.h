#ifndef vtkSMHillshadeRepresentationProxy_h
#define vtkSMHillshadeRepresentationProxy_h

#include "vtkHillshadeProxiesModule.h"

#include <vtkSMRepresentationProxy.h>

#include <memory>

namespace hillshade {
struct DataSummary;
}

/// The client side of the Hillshade representation, inside a dataset's display. When the display
/// first becomes Hillshade it chooses the colours and the exaggeration from the data. Afterwards it
/// keeps a Baked display in step with its filter, so that the legend is true.
class VTKHILLSHADEPROXIES_EXPORT vtkSMHillshadeRepresentationProxy
    : public vtkSMRepresentationProxy {
public:
  static vtkSMHillshadeRepresentationProxy* New();
  vtkTypeMacro(vtkSMHillshadeRepresentationProxy, vtkSMRepresentationProxy);

#ifndef __VTK_WRAP__
  void LoadState(const vtkSMMessage* state, vtkSMProxyLocator* locator) override;
#endif
  void UpdateVTKObjects() override;
  void ViewUpdated(vtkSMProxy* view) override;
  void MarkDirtyFromProducer(vtkSMProxy* modified, vtkSMProxy* producer,
                             vtkSMProperty* property) override;

  vtkSMHillshadeRepresentationProxy(const vtkSMHillshadeRepresentationProxy&) = delete;
  void operator=(const vtkSMHillshadeRepresentationProxy&) = delete;

protected:
  vtkSMHillshadeRepresentationProxy();
  ~vtkSMHillshadeRepresentationProxy() override;

  void UpdatePropertyInformationInternal(vtkSMProperty* property) override;
  void SetPropertyModifiedFlag(const char* name, int flag) override;

private:
  /// The display that this is part of, while that is set to Hillshade.
  vtkSMProxy* ActiveDisplay();
  hillshade::DataSummary Summarize(vtkSMProxy* display);
  void SetUp(vtkSMProxy* display);
  void SetUpFor(vtkSMProxy* display, const hillshade::DataSummary& data);
  void FollowEdits(vtkSMProxy* display);
  void FollowFilter(vtkSMProxy* display);
  void ChooseColors(vtkSMProxy* display, hillshade::DataSummary data, bool onlyRefit);
  void FollowInput(vtkSMProxy* display);
  void FollowBakedHeights(vtkSMProxy* display);
  void FollowDrapeMap(vtkSMProxy* display);
  void OnFilterEdited();
  void WatchView(vtkSMProxy* view);
  void OnRenderStart();
  void UpdateLegend();

  /// Edits the display without reacting to the edit.
  void Edit(vtkSMProxy* display, void (vtkSMHillshadeRepresentationProxy::*change)(vtkSMProxy*));

  struct State;
  std::unique_ptr<State> Seen;
};

#endif
