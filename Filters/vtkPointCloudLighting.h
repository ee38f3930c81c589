#ifndef vtkPointCloudLighting_h
#define vtkPointCloudLighting_h

#include "vtkHillshadeAlgorithm.h"

class vtkDoubleArray;

/// Lights points that have no surface, and adds the colours as the point array hillshade.
class VTKHILLSHADEFILTERS_EXPORT vtkPointCloudLighting : public vtkHillshadeAlgorithm {
public:
  static vtkPointCloudLighting* New();
  vtkTypeMacro(vtkPointCloudLighting, vtkHillshadeAlgorithm);

  void AddLightPosition(double x, double y, double z);
  void ClearLightPositions();

  /// Where the last update had its lights, unless they were distant.
  vtkDoubleArray* GetLightsInUse();

  /// Picks points for lights from the updated output of `selected`, on all ranks.
  void ReadSelection(vtkAlgorithm* selected);
  vtkDoubleArray* GetSelectedPoints();

  /// The lidar classes that the last summary found, if the colours are those of classes.
  vtkDoubleArray* GetClassesFound();

  const char* GetInUse() override;

protected:
  vtkPointCloudLighting();
  ~vtkPointCloudLighting() override;

  int FillInputPortInformation(int, vtkInformation*) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  bool Shade(vtkDataObject* output) override;

private:
#ifndef __VTK_WRAP__
  hillshade::DataSummary Examine() override;
#endif
  void ReadInput();

  struct Internals;
  std::unique_ptr<Internals> Internal;
};

#endif
