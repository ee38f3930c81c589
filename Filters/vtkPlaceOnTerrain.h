#ifndef vtkPlaceOnTerrain_h
#define vtkPlaceOnTerrain_h

#include "vtkGroundFilter.h"

/// Puts the points, lines and polygons of its first input, or the places of a table, on the terrain
/// of its second.
class VTKHILLSHADEFILTERS_EXPORT vtkPlaceOnTerrain : public vtkGroundFilter {
public:
  static vtkPlaceOnTerrain* New();
  vtkTypeMacro(vtkPlaceOnTerrain, vtkGroundFilter);

  /// 0 on the ground, 1 z above it, 2 at z.
  vtkSetClampMacro(Heights, int, 0, 2);
  vtkSetStdStringFromCharMacro(CRS);
  vtkSetStdStringFromCharMacro(XColumn);
  vtkSetStdStringFromCharMacro(YColumn);
  vtkSetStdStringFromCharMacro(Encoding);
  vtkSetStdStringFromCharMacro(ZArray);
  vtkSetMacro(ZScale, double);

protected:
  vtkPlaceOnTerrain() : vtkGroundFilter(2) {}

#ifndef __VTK_WRAP__
  std::string Execute(vtkPolyData* output) override;
#endif

private:
  int Heights = 0;
  std::string CRS;
  std::string XColumn;
  std::string YColumn;
  std::string Encoding = "CP1252";
  std::string ZArray;
  double ZScale = 1;
};

#endif
