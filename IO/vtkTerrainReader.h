#pragma once

#include "HillshadeIOModule.h"

#include <vtkDataSetAlgorithm.h>

#include <memory>
#include <string>

class vtkStringArray;

/// Reads elevation grids, netCDF cubes and imagery through GDAL, as a grid of sample centres.
/// Only the requested extent is read. docs/files.md describes the formats and the output.
class HILLSHADEIO_EXPORT vtkTerrainReader : public vtkDataSetAlgorithm {
public:
  static vtkTerrainReader* New();
  vtkTypeMacro(vtkTerrainReader, vtkDataSetAlgorithm);
  void PrintSelf(ostream& stream, vtkIndent indent) override;

  vtkSetStdStringFromCharMacro(FileName);
  vtkGetCharFromStdStringMacro(FileName);

  /// One of GetVariableNames(); empty for the first.
  vtkSetStdStringFromCharMacro(Variable);
  vtkGetCharFromStdStringMacro(Variable);

  /// Reads every n-th column and row.
  vtkSetClampMacro(SamplingStep, int, 1, VTK_INT_MAX);
  vtkGetMacro(SamplingStep, int);

  vtkStringArray* GetVariableNames();

  /// False for data that is better left to another reader.
  static int CanReadFile(const char* fileName);

protected:
  vtkTerrainReader();
  ~vtkTerrainReader() override;

  int RequestDataObject(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkTerrainReader(const vtkTerrainReader&) = delete;
  void operator=(const vtkTerrainReader&) = delete;

  void Open();
  void Report(const std::string& cause);

  std::string FileName;
  std::string Variable;
  int SamplingStep = 1;

  struct OpenFile;
  std::unique_ptr<OpenFile> Opened;
};
