#pragma once

#include "HillshadeIOModule.h"

#include <vtkWriter.h>

#include <string>

/// Writes one array of a flat, evenly spaced grid as a GeoTIFF. Under MPI, every rank must call
/// Write(), and the first writes the file.
class HILLSHADEIO_EXPORT vtkGeoTIFFWriter : public vtkWriter {
public:
  static vtkGeoTIFFWriter* New();
  vtkTypeMacro(vtkGeoTIFFWriter, vtkWriter);
  void PrintSelf(ostream& stream, vtkIndent indent) override;

  vtkSetStdStringFromCharMacro(FileName);
  vtkGetCharFromStdStringMacro(FileName);

  /// A point or cell array.
  vtkSetStdStringFromCharMacro(ArrayName);
  vtkGetCharFromStdStringMacro(ArrayName);

  vtkTypeBool ProcessRequest(vtkInformation*, vtkInformationVector**,
                             vtkInformationVector*) override;

protected:
  vtkGeoTIFFWriter();

  int FillInputPortInformation(int port, vtkInformation* information) override;
  void WriteData() override;

private:
  vtkGeoTIFFWriter(const vtkGeoTIFFWriter&) = delete;
  void operator=(const vtkGeoTIFFWriter&) = delete;

  std::string FileName;
  std::string ArrayName;
};
