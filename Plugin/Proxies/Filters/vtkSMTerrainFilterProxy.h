#ifndef vtkSMTerrainFilterProxy_h
#define vtkSMTerrainFilterProxy_h

#include "vtkSMStreamingProxy.h"

namespace hillshade {
struct DataSummary;
}

/// The client side of a filter that takes heights. It keeps what is chosen from the data in step
/// with the input, with or without a view.
class VTKHILLSHADEPROXIES_EXPORT vtkSMTerrainFilterProxy : public vtkSMStreamingProxy {
public:
  static vtkSMTerrainFilterProxy* New();
  vtkTypeMacro(vtkSMTerrainFilterProxy, vtkSMStreamingProxy);

  /// For a new filter, once it has the values that it was made with.
  virtual void ChooseFirstValues();

  /// After an edit upstream, adapts again if the last input was faulty or what was chosen for it no
  /// longer suits. It must be called before an update, not during one.
  void FollowInput();

#ifndef __VTK_WRAP__
  void LoadState(const vtkSMMessage* state, vtkSMProxyLocator* locator) override;
#endif
  void UpdateVTKObjects() override;
  void UpdatePipeline() override;
  void UpdatePipeline(double time) override;
  void MarkDirtyFromProducer(vtkSMProxy* modified, vtkSMProxy* producer,
                             vtkSMProperty* property) override;

protected:
  vtkSMTerrainFilterProxy() = default;

  void SetPropertyModifiedFlag(const char* name, int flag) override;
  void PostUpdateData(bool usingCache) override;

#ifndef __VTK_WRAP__
  /// Sets the properties that follow from the data.
  virtual void AdaptTo(const hillshade::DataSummary& data);
  virtual bool StillSuits(const hillshade::DataSummary& data);
#endif

  /// Until ChooseFirstValues, whatever is set is the user's choice.
  bool IsNew = true;

private:
  void AdaptToInput();
  void UpdateInput();

  bool InputEdited = false;
  bool InputWasFaulty = false;
  bool ValuesChanged = false;
  bool Adapting = false;
};

#endif
