#ifndef vtkSMTerrainReaderProxy_h
#define vtkSMTerrainReaderProxy_h

#include "vtkSMHillshadeSourceProxy.h"

/// The client side of the Terrain Reader.
///
/// ParaView updates a source for the time on show before it displays it, only to learn its arrays
/// and bounds. For a file that is too large to hold, the overview or one layer tells those.
class VTKHILLSHADEPROXIES_EXPORT vtkSMTerrainReaderProxy : public vtkSMHillshadeSourceProxy {
public:
  static vtkSMTerrainReaderProxy* New();
  vtkTypeMacro(vtkSMTerrainReaderProxy, vtkSMHillshadeSourceProxy);

  using Superclass::UpdatePipeline;
  void UpdatePipeline(double time) override;
  /// Reads the whole grid, whatever its size.
  void UpdateWhole(double time) { this->Superclass::UpdatePipeline(time); }

protected:
  vtkSMTerrainReaderProxy() = default;
};

#endif
