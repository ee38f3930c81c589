#ifndef vtkVectorReader_h
#define vtkVectorReader_h

#include "HillshadeIOModule.h"

#include <vtkPolyDataAlgorithm.h>

#include <map>
#include <string>
#include <vector>

/// Reads points, lines and polygons with their attributes and their CRS, or a table of places.
class HILLSHADEIO_EXPORT vtkVectorReader : public vtkPolyDataAlgorithm {
public:
  static vtkVectorReader* New();
  vtkTypeMacro(vtkVectorReader, vtkPolyDataAlgorithm);

  vtkSetStdStringFromCharMacro(FileName);
  vtkSetStdStringFromCharMacro(Encoding);
  static int CanReadFile(const char* fileName);

  /// Until one is set, the usual layers are read.
  int GetNumberOfLayerArrays() { return static_cast<int>(this->Layers.size()); }
  const char* GetLayerArrayName(int index);
  int GetLayerArrayStatus(const char* name);
  void SetLayerArrayStatus(const char* name, int status);
  void ClearLayers();

protected:
  vtkVectorReader() { this->SetNumberOfInputPorts(0); }

  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  std::vector<std::string> LayersToRead();

  std::string FileName;
  std::string Encoding;
  /// Those of the file, and whether each is a usual one.
  std::vector<std::pair<std::string, bool>> Layers;
  std::map<std::string, bool> Chosen;
};

#endif
