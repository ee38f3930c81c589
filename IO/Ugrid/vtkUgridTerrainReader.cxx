#include "vtkUgridTerrainReader.h"

#include "IO/Ugrid/UgridVariables.h"

#include <vtkErrorCode.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkUnstructuredGrid.h>

#if __has_include(<vtkNetCDFUGRIDReader.h>)
#include <vtkDataArraySelection.h>
#include <vtkNetCDFUGRIDReader.h>

namespace {

constexpr bool VtkReadsUgrid = true;

/// Null if it fails, which it reports itself.
vtkSmartPointer<vtkUnstructuredGridAlgorithm> BareMeshReader(const std::string& fileName) {
  const auto reader = vtkSmartPointer<vtkNetCDFUGRIDReader>::New();
  reader->SetFileName(fileName.c_str());
  if (!reader->GetExecutive()->UpdateInformation()) {
    return nullptr;
  }
  reader->GetPointDataArraySelection()->DisableAllArrays();
  reader->GetCellDataArraySelection()->DisableAllArrays();
  return reader;
}

} // namespace
#else
namespace {

constexpr bool VtkReadsUgrid = false;

vtkSmartPointer<vtkUnstructuredGridAlgorithm> BareMeshReader(const std::string&) {
  throw hillshade::Error("this ParaView has no UGRID reader.");
}

} // namespace
#endif

using hillshade::io::UgridVariables;
using Times = vtkStreamingDemandDrivenPipeline;

vtkStandardNewMacro(vtkUgridTerrainReader);

vtkUgridTerrainReader::vtkUgridTerrainReader() {
  SetNumberOfInputPorts(0);
}

int vtkUgridTerrainReader::CanReadFile(const char* fileName) try {
  return VtkReadsUgrid && fileName && !UgridVariables(fileName).Empty() ? 1 : 0;
} catch (const std::exception&) {
  return 0;
}

int vtkUgridTerrainReader::RequestInformation(vtkInformation*, vtkInformationVector**,
                                              vtkInformationVector* outputs) try {
  Mesh = nullptr;
  // First, as it admits only local files: the netCDF library would also take a URL.
  const UgridVariables checked(FileName);
  Mesh = BareMeshReader(FileName);
  if (!Mesh) {
    throw hillshade::Error("ParaView's UGRID reader refuses its mesh.");
  }
  outputs->GetInformationObject(0)->CopyEntry(Mesh->GetOutputInformation(0), Times::TIME_STEPS());
  outputs->GetInformationObject(0)->CopyEntry(Mesh->GetOutputInformation(0), Times::TIME_RANGE());
  return 1;
} catch (const std::exception& error) {
  vtkErrorMacro("Cannot read '" << FileName << "': " << error.what());
  return 1; // or the last mesh would stay downstream
}

int vtkUgridTerrainReader::RequestData(vtkInformation*, vtkInformationVector**,
                                       vtkInformationVector* outputs) try {
  ErrorCode = vtkErrorCode::NoError;
  if (!Mesh || !Mesh->GetExecutive()->Update()) {
    throw hillshade::Error("ParaView's UGRID reader refuses its mesh.");
  }
  vtkUnstructuredGrid* output = vtkUnstructuredGrid::GetData(outputs);
  output->CopyStructure(Mesh->GetOutput());
  vtkInformation* request = outputs->GetInformationObject(0);
  const double* times = request->Get(Times::TIME_STEPS());
  std::size_t step = 0;
  if (times && request->Has(Times::UPDATE_TIME_STEP())) {
    step = std::upper_bound(times + 1, times + request->Length(Times::TIME_STEPS()),
                            request->Get(Times::UPDATE_TIME_STEP())) -
           (times + 1);
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), times[step]);
  }
  UgridVariables(FileName).AddTo(output, step);
  return 1;
} catch (const std::exception& error) {
  vtkUnstructuredGrid::GetData(outputs)->Initialize();
  ErrorCode = vtkErrorCode::FileFormatError;
  vtkErrorMacro("Cannot read '" << FileName << "': " << error.what());
  return 1; // or the last mesh would stay downstream
}
