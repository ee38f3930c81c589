#pragma once

#include "HillshadeIOModule.h"

#include <vtkPolyDataAlgorithm.h>

#include <string>
#include <vector>

/// Reads LAS, LAZ and COPC files as one cloud. Each piece is a share of their chunks.
class HILLSHADEIO_EXPORT vtkLidarReader : public vtkPolyDataAlgorithm {
public:
  static vtkLidarReader* New();
  vtkTypeMacro(vtkLidarReader, vtkPolyDataAlgorithm);

  void PrintSelf(ostream& stream, vtkIndent indent) override;

  void AddFileName(const char* name);
  void RemoveAllFileNames();

  /// The classes to keep. None stands for all but noise.
  void AddClass(int number);
  void RemoveAllClasses();

  vtkSetMacro(KeepWithheld, bool);
  vtkGetMacro(KeepWithheld, bool);

  /// What the last update took the files for.
  vtkGetCharFromStdStringMacro(InUse);

protected:
  vtkLidarReader();

  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  void Read(vtkInformation* port, vtkPolyData* output);

  std::vector<std::string> FileNames;
  std::vector<int> Classes;
  bool KeepWithheld = false;
  std::string InUse;
};
