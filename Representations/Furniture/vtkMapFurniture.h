#ifndef vtkMapFurniture_h
#define vtkMapFurniture_h

#include "vtkHillshadeRepresentationsModule.h"

#include <vtkPolyDataAlgorithm.h>

/// Gives vtkMapFurnitureRepresentation a place in the pipeline. Its output is empty.
class VTKHILLSHADEREPRESENTATIONS_EXPORT vtkMapFurniture : public vtkPolyDataAlgorithm {
public:
  static vtkMapFurniture* New();
  vtkTypeMacro(vtkMapFurniture, vtkPolyDataAlgorithm);

protected:
  vtkMapFurniture() { this->SetNumberOfInputPorts(0); }
};

#endif
