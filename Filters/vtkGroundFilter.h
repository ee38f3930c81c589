#ifndef vtkGroundFilter_h
#define vtkGroundFilter_h

#include "vtkHillshadeFiltersModule.h"

#include <vtkPolyDataAlgorithm.h>

#include <memory>
#include <string>

namespace hillshade {
class GroundSampler;
struct InputSelection;
} // namespace hillshade

/// The base of the filters that look up heights in the terrain on their last input.
class VTKHILLSHADEFILTERS_EXPORT vtkGroundFilter : public vtkPolyDataAlgorithm {
public:
  vtkAbstractTypeMacro(vtkGroundFilter, vtkPolyDataAlgorithm);

  /// These are as in vtkHillshadeAlgorithm.
  void SetElevation(int, int, int, int association, const char* name);
  void SetSetting(const char* name, double value);
  void AddToSetting(const char* name, double value);
  void ClearSetting(const char* name);
  const char* GetInUse() { return this->InUse.c_str(); }

  vtkGroundFilter(const vtkGroundFilter&) = delete;
  void operator=(const vtkGroundFilter&) = delete;

protected:
  explicit vtkGroundFilter(int inputs);
  ~vtkGroundFilter() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

#ifndef __VTK_WRAP__
  /// Returns the words for InUse, or throws the same Error on all ranks.
  virtual std::string Execute(vtkPolyData* output) = 0;

  hillshade::InputSelection Selection() const;
  const hillshade::GroundSampler& PrepareTerrain();
#endif

private:
  struct Internals;
  std::unique_ptr<Internals> Internal;
  std::string InUse;
};

#endif
