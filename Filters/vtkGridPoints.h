#ifndef vtkGridPoints_h
#define vtkGridPoints_h

#include "vtkHillshadeFiltersModule.h"

#include <vtkImageAlgorithm.h>

#include <memory>

/// Makes a DEM from the points of any dataset or composite.
class VTKHILLSHADEFILTERS_EXPORT vtkGridPoints : public vtkImageAlgorithm {
public:
  static vtkGridPoints* New();
  vtkTypeMacro(vtkGridPoints, vtkImageAlgorithm);

  void PrintSelf(ostream& stream, vtkIndent indent) override;

  /// In the unit of x and y; 0 takes it from the points' spacing.
  vtkSetMacro(CellSize, double);
  vtkGetMacro(CellSize, double);

  /// 0 for the ground, 1 for the highest returns.
  vtkSetClampMacro(Surface, int, 0, 1);
  vtkGetMacro(Surface, int);

  const char* GetInUse();

protected:
  vtkGridPoints();
  ~vtkGridPoints() override;

  vtkExecutive* CreateDefaultExecutive() override;
  int FillInputPortInformation(int, vtkInformation*) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  using Superclass::RequestData;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  void RequestOwnPoints();
  void Plan();
  bool Grid();

  double CellSize = 0;
  int Surface = 0;

  struct Internals;
  std::unique_ptr<Internals> Internal;
};

#endif
