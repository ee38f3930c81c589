#include "vtkTerrainReader.h"

#include "Bridge/Data/Extents.h"
#include "Bridge/Pipeline/Upstream.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "IO/Raster/RasterGrid.h"

#include <vtkDataObjectTypes.h>
#include <vtkDataSet.h>
#include <vtkErrorCode.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkSmartPointer.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

using namespace hillshade;
using namespace hillshade::io;

namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;
using FileVersion = std::tuple<std::string, std::filesystem::file_time_type, std::uintmax_t>;

FileVersion VersionOf(const std::string& fileName) {
  std::error_code missing;
  return {fileName, std::filesystem::last_write_time(fileName, missing),
          std::filesystem::file_size(fileName, missing)};
}

std::string ChooseVariable(const RasterFile& file, const std::string& wanted) {
  const std::vector<std::string> names = file.Variables();
  if (wanted.empty() || std::find(names.begin(), names.end(), wanted) != names.end()) {
    return wanted.empty() ? names.front() : wanted;
  }
  std::string list;
  for (const std::string& name : names) {
    list += (list.empty() ? "" : ", ") + name;
  }
  throw Error("it has no grid named '" + wanted + "'. Its variables are: " + list + ".");
}

} // namespace

/// Kept between requests, which may come layer by layer.
struct vtkTerrainReader::OpenFile {
  FileVersion version;
  std::unique_ptr<RasterFile> file;
  std::pair<std::string, int> choice;
  std::unique_ptr<RasterGrid> grid;
  /// Why there is no grid.
  std::string problem;
  vtkNew<vtkStringArray> variableNames;
};

vtkStandardNewMacro(vtkTerrainReader);

vtkTerrainReader::vtkTerrainReader() : Opened(std::make_unique<OpenFile>()) {
  SetNumberOfInputPorts(0);
  DeclareTrait(this, Trait::NeedsNoGhosts);
  DeclareTrait(this, Trait::FailsByErrorCode);
}

vtkTerrainReader::~vtkTerrainReader() = default;

void vtkTerrainReader::PrintSelf(ostream& stream, vtkIndent indent) {
  Superclass::PrintSelf(stream, indent);
  stream << indent << "FileName: " << FileName << "\n"
         << indent << "Variable: " << Variable << "\n"
         << indent << "SamplingStep: " << SamplingStep << "\n";
}

int vtkTerrainReader::CanReadFile(const char* fileName) {
  return IsWorthClaiming(fileName ? fileName : "");
}

vtkStringArray* vtkTerrainReader::GetVariableNames() {
  return Opened->variableNames;
}

void vtkTerrainReader::Open() {
  if (const FileVersion version = VersionOf(FileName); version != Opened->version) {
    Opened = std::make_unique<OpenFile>();
    Opened->version = version;
  }
  OpenFile& opened = *Opened;
  try {
    if (!opened.file) {
      opened.file = OpenRasterFile(FileName);
      for (const std::string& name : opened.file->Variables()) {
        opened.variableNames->InsertNextValue(name);
      }
    }
    const std::pair choice(ChooseVariable(*opened.file, Variable), SamplingStep);
    if (!opened.grid || choice != opened.choice) {
      opened.grid =
          std::make_unique<RasterGrid>(opened.file->Open(choice.first, SamplingStep), SamplingStep);
      // Ranks do not always read together, so each must find out alone that the file is cut short.
      if (RankCount() > 1) {
        opened.grid->ReadCorners();
      }
      opened.choice = choice;
    }
    opened.problem.clear();
  } catch (const std::exception& error) {
    opened.grid.reset();
    opened.problem = error.what();
  }
}

// The requests succeed after an error, with an empty output: a failed one would leave stale data
// downstream, and the other ranks waiting.
void vtkTerrainReader::Report(const std::string& cause) {
  // SetErrorCode would count as an edit, and make filters run again on this rank alone.
  ErrorCode = vtkErrorCode::FileFormatError;
  vtkErrorMacro("Cannot read '" << FileName << "': " << cause);
}

int vtkTerrainReader::RequestDataObject(vtkInformation*, vtkInformationVector**,
                                        vtkInformationVector* outputs) {
  Open();
  const int type = Opened->grid ? Opened->grid->DataType() : VTK_IMAGE_DATA;
  vtkDataObject* output = vtkDataObject::GetData(outputs);
  if (!output || output->GetDataObjectType() != type) {
    outputs->GetInformationObject(0)->Set(
        vtkDataObject::DATA_OBJECT(),
        vtk::TakeSmartPointer(vtkDataObjectTypes::NewDataObject(type)));
  }
  return 1;
}

int vtkTerrainReader::RequestInformation(vtkInformation*, vtkInformationVector**,
                                         vtkInformationVector* outputs) {
  vtkInformation* port = outputs->GetInformationObject(0);
  // With CAN_PRODUCE_SUB_EXTENT on several ranks, VTK would flag the ghosts again, slowly.
  port->Set(RankCount() > 1 ? CAN_HANDLE_PIECE_REQUEST() : CAN_PRODUCE_SUB_EXTENT(), 1);
  SetWholeBox(port, {{}, {}, {}});
  port->Remove(Pipeline::TIME_STEPS());
  port->Remove(Pipeline::TIME_RANGE());
  ErrorCode = vtkErrorCode::NoError;
  if (Opened->grid) {
    Opened->grid->Describe(port);
  } else if (!FileName.empty()) {
    Report(Opened->problem);
  }
  return 1;
}

int vtkTerrainReader::RequestData(vtkInformation*, vtkInformationVector**,
                                  vtkInformationVector* outputs) {
  vtkDataSet* output = vtkDataSet::GetData(outputs);
  const Execution execution{ThreadCount(), [this](double done) {
                              UpdateProgress(done);
                              return !GetAbortExecute();
                            }};
  ErrorCode = vtkErrorCode::NoError;
  try {
    if (!Opened->grid) {
      throw Error(FileName.empty() ? "FileName is not set." : Opened->problem);
    }
    if (VersionOf(FileName) != Opened->version) {
      throw Error("it has changed since it was opened. Use File > Reload Files.");
    }
    Opened->grid->Read(outputs->GetInformationObject(0), execution, output);
  } catch (const std::bad_alloc&) {
    output->Initialize();
    Report("there is not enough memory. Raise SamplingStep.");
  } catch (const std::exception& error) {
    output->Initialize();
    Report(error.what());
  }
  return 1;
}
