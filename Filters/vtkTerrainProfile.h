#ifndef vtkTerrainProfile_h
#define vtkTerrainProfile_h

#include "vtkGroundFilter.h"

/// The heights along a line on the map, or the vertical section of a cube along it.
class VTKHILLSHADEFILTERS_EXPORT vtkTerrainProfile : public vtkGroundFilter {
public:
  static vtkTerrainProfile* New();
  vtkTypeMacro(vtkTerrainProfile, vtkGroundFilter);

  /// Their z is ignored.
  vtkSetVector3Macro(Point1, double);
  vtkSetVector3Macro(Point2, double);

  /// Of the last profile's heights; empty if it is not known.
  const char* GetUnitInUse() { return this->UnitInUse.c_str(); }

protected:
  vtkTerrainProfile() : vtkGroundFilter(1) {}

#ifndef __VTK_WRAP__
  std::string Execute(vtkPolyData* output) override;
#endif

private:
  double Point1[3] = {0, 0, 0};
  double Point2[3] = {0, 0, 0};
  std::string UnitInUse;
};

#endif
