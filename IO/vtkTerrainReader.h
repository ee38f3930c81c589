#pragma once

#include "HillshadeIOModule.h"

#include <vtkDataSetAlgorithm.h>

#include <exception>
#include <memory>
#include <set>
#include <string>
#include <vector>

class vtkStringArray;

/// Reads elevation grids, netCDF cubes and imagery through GDAL, as a grid of sample centres.
/// Only the requested extent is read. docs/files.md describes the formats and the output.
class HILLSHADEIO_EXPORT vtkTerrainReader : public vtkDataSetAlgorithm {
public:
  static vtkTerrainReader* New();
  vtkTypeMacro(vtkTerrainReader, vtkDataSetAlgorithm);
  void PrintSelf(ostream& stream, vtkIndent indent) override;

  /// One file, or a list. GetFileName gives the first.
  void SetFileName(const char* name);
  const char* GetFileName() const;
  void AddFileName(const char* name);
  void RemoveAllFileNames();

  /// 0 decides by the files' footprints, 1 is tiles and 2 is time steps.
  vtkSetClampMacro(FilesAre, int, 0, 2);
  vtkGetMacro(FilesAre, int);

  /// Heights packed in colours: 0 is none, 1 is Terrain-RGB and 2 is Terrarium.
  vtkSetClampMacro(Encoding, int, 0, 2);
  vtkGetMacro(Encoding, int);

  /// One of GetVariableNames(); empty for the first.
  vtkSetStdStringFromCharMacro(Variable);
  vtkGetCharFromStdStringMacro(Variable);

  /// Reads every n-th column and row.
  vtkSetClampMacro(SamplingStep, int, 1, VTK_INT_MAX);
  vtkGetMacro(SamplingStep, int);

  vtkStringArray* GetVariableNames();
  /// One for each time step, if the times are dates.
  vtkStringArray* GetTimestepDates();

  /// Further variables to read, in the form of ParaView's array selections.
  int GetNumberOfExtraVariableArrays();
  const char* GetExtraVariableArrayName(int index);
  int GetExtraVariableArrayStatus(const char* name);
  void SetExtraVariableArrayStatus(const char* name, int status);
  void RemoveAllExtraVariables();

  /// If the grid is too large to hold, reads what stands for it and returns true: the overview of a
  /// map, which a request for an empty extent gives too, or the first layer of a cube. An output
  /// that is up to date stays.
  bool UpdateOverview(double time);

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
  void OpenGrid();
  void Report(const std::exception_ptr& fault);

  std::vector<std::string> FileNames;
  int FilesAre = 0;
  int Encoding = 0;
  std::set<std::string> ExtraVariables;
  std::string Variable;
  int SamplingStep = 1;

  struct OpenFile;
  std::unique_ptr<OpenFile> Opened;
};
