#pragma once

#include "HillshadeIOModule.h"

#include <vtkSmartPointer.h>
#include <vtkUnstructuredGridAlgorithm.h>

#include <string>

/// The mesh of VTK's UGRID reader, with what that reader leaves in the file: the variables that
/// have no attribute `location`, the units, the CRS, and which variable is the terrain.
class HILLSHADEIO_EXPORT vtkUgridTerrainReader : public vtkUnstructuredGridAlgorithm {
public:
  static vtkUgridTerrainReader* New();
  vtkTypeMacro(vtkUgridTerrainReader, vtkUnstructuredGridAlgorithm);

  vtkSetStdStringFromCharMacro(FileName);
  vtkGetCharFromStdStringMacro(FileName);

  /// Never where VTK has no such reader.
  static int CanReadFile(const char* fileName);

protected:
  vtkUgridTerrainReader();

  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  std::string FileName;
  vtkSmartPointer<vtkUnstructuredGridAlgorithm> Mesh;
};
