#include "vtkTerrainReader.h"

#include "Bridge/Data/Extents.h"
#include "Bridge/Pipeline/Upstream.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "IO/Lists/FileList.h"
#include "IO/Lists/Part.h"
#include "IO/Raster/RasterFile.h"
#include "IO/Raster/RasterLevels.h"

#include <vtkDataObjectTypes.h>
#include <vtkDataSet.h>
#include <vtkErrorCode.h>
#include <vtkImageData.h>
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
  const auto path = std::filesystem::u8path(fileName);
  return {fileName, std::filesystem::last_write_time(path, missing),
          std::filesystem::file_size(path, missing)};
}

void Assign(vtkStringArray* array, const std::vector<std::string>& texts) {
  array->Reset();
  for (const std::string& text : texts) {
    array->InsertNextValue(text);
  }
}

} // namespace

/// Kept between requests, which may come layer by layer.
struct vtkTerrainReader::OpenFile {
  std::vector<FileVersion> versions;
  /// FilesAre and Encoding.
  std::pair<int, int> meaning;
  std::shared_ptr<RasterFile> file;
  std::tuple<std::string, std::set<std::string>, int> choice;
  std::shared_ptr<RasterGrid> grid;
  /// Null unless the grid is too large to hold.
  std::shared_ptr<RasterLevels> levels;
  /// Keeps the overview of the time step that was last read.
  std::shared_ptr<RasterLevels> shown;
  /// Held while the file is in use, since a display reads its levels on another thread.
  std::shared_ptr<std::mutex> turn = std::make_shared<std::mutex>();
  /// Why there is no grid.
  std::exception_ptr problem;
  vtkNew<vtkStringArray> variableNames;
  vtkNew<vtkStringArray> dates;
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
  stream << indent << "FileName: " << GetFileName() << "\n"
         << indent << "FilesAre: " << FilesAre << "\n"
         << indent << "Encoding: " << Encoding << "\n"
         << indent << "Variable: " << Variable << "\n"
         << indent << "SamplingStep: " << SamplingStep << "\n";
}

int vtkTerrainReader::CanReadFile(const char* fileName) {
  return IsWorthClaiming(fileName ? fileName : "");
}

vtkStringArray* vtkTerrainReader::GetVariableNames() {
  return Opened->variableNames;
}

vtkStringArray* vtkTerrainReader::GetTimestepDates() {
  return Opened->dates;
}

void vtkTerrainReader::SetFileName(const char* name) {
  if (FileNames.size() != 1 || !name || FileNames[0] != name) {
    RemoveAllFileNames();
    AddFileName(name);
  }
}

const char* vtkTerrainReader::GetFileName() const {
  return FileNames.empty() ? "" : FileNames[0].c_str();
}

void vtkTerrainReader::AddFileName(const char* name) {
  if (name && *name != 0) {
    FileNames.emplace_back(name);
    Modified();
  }
}

void vtkTerrainReader::RemoveAllFileNames() {
  FileNames.clear();
  Modified();
}

int vtkTerrainReader::GetNumberOfExtraVariableArrays() {
  return static_cast<int>(Opened->variableNames->GetNumberOfValues());
}

const char* vtkTerrainReader::GetExtraVariableArrayName(int index) {
  const bool listed = index >= 0 && index < GetNumberOfExtraVariableArrays();
  return listed ? Opened->variableNames->GetValue(index).c_str() : nullptr;
}

int vtkTerrainReader::GetExtraVariableArrayStatus(const char* name) {
  return name && ExtraVariables.count(name) > 0;
}

void vtkTerrainReader::SetExtraVariableArrayStatus(const char* name, int status) {
  if (name && (status != 0 ? ExtraVariables.insert(name).second : ExtraVariables.erase(name) > 0)) {
    Modified();
  }
}

void vtkTerrainReader::RemoveAllExtraVariables() {
  if (!ExtraVariables.empty()) {
    ExtraVariables.clear();
    Modified();
  }
}

void vtkTerrainReader::Open() {
  std::vector<FileVersion> versions(FileNames.size());
  std::transform(FileNames.begin(), FileNames.end(), versions.begin(), VersionOf);
  if (const std::pair meaning(FilesAre, Encoding);
      versions != Opened->versions || meaning != Opened->meaning) {
    Opened = std::make_unique<OpenFile>();
    Opened->versions = std::move(versions);
    Opened->meaning = meaning;
  }
  const std::lock_guard lock(*Opened->turn);
  try {
    OpenGrid();
  } catch (const std::exception&) {
    Opened->grid.reset();
    Opened->levels.reset();
    Opened->shown.reset();
    Opened->dates->Reset();
    Opened->problem = std::current_exception();
  }
  OfferLevels(this, Opened->levels);
}

void vtkTerrainReader::OpenGrid() {
  OpenFile& opened = *Opened;
  if (FileNames.empty()) {
    throw Error("FileName is not set.");
  }
  if (!opened.file) {
    opened.file = OpenFileList(FileNames, static_cast<io::FilesAre>(FilesAre),
                               static_cast<io::Encoding>(Encoding));
    Assign(opened.variableNames, opened.file->Variables());
  }
  // Encoded heights are the only variable.
  const std::string variable = opened.file->Choose(Encoding == 0 ? Variable : "");
  std::set<std::string> extras = Encoding == 0 ? ExtraVariables : std::set<std::string>();
  extras.erase(variable);
  const std::tuple choice(variable, extras, SamplingStep);
  if (opened.grid && choice == opened.choice && !(opened.levels && opened.levels->WasAbandoned())) {
    return;
  }
  const auto open = [file = opened.file, variable, extras, finest = SamplingStep](int level) {
    const int step = finest << level;
    auto grid = std::make_unique<RasterGrid>(file->Open(variable, step), step, level > 0);
    for (const std::string& extra : extras) {
      grid->Add(extra, file->Open(file->Choose(extra), step));
    }
    return grid;
  };
  opened.grid = open(0);
  opened.levels = RasterLevels::Of(opened.grid, open, GetFileName(), opened.turn);
  opened.shown.reset();
  // Ranks do not always read together, so each must find out alone that a file is cut short.
  if (RankCount() > 1) {
    opened.grid->ReadCorners();
  }
  Assign(opened.dates, opened.grid->Dates());
  opened.choice = choice;
}

bool vtkTerrainReader::UpdateOverview(double time) {
  UpdateInformation();
  vtkInformation* port = GetOutputInformation(0);
  const Box whole = WholeBox(port);
  const bool isLargeCube = RankCount() == 1 && whole.IsVolume() && !Opened->grid->Fits(whole);
  if (!Opened->levels && !isLargeCube) {
    return false;
  }
  SetUpdateBox(port, isLargeCube ? Box{whole.columns, whole.rows} : Box());
  port->Set(Pipeline::UPDATE_TIME_STEP(), time);
  Update();
  SetUpdateBox(port, whole);
  return true;
}

// The requests succeed after an error, with an empty output: a failed one would leave stale data
// downstream, and the other ranks waiting.
void vtkTerrainReader::Report(const std::exception_ptr& fault) {
  std::string file = GetFileName();
  std::string cause;
  try {
    std::rethrow_exception(fault);
  } catch (const FileError& error) {
    file = error.file;
    cause = error.what();
  } catch (const std::bad_alloc&) {
    cause = "there is not enough memory. Raise SamplingStep.";
  } catch (const std::exception& error) {
    cause = error.what();
  }
  // SetErrorCode would count as an edit, and make filters run again on this rank alone.
  ErrorCode = vtkErrorCode::FileFormatError;
  vtkErrorMacro("Cannot read '" << file << "': " << cause);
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
  port->Set(ProcessCount() > 1 ? CAN_HANDLE_PIECE_REQUEST() : CAN_PRODUCE_SUB_EXTENT(), 1);
  SetWholeBox(port, {{}, {}, {}});
  port->Remove(Pipeline::TIME_STEPS());
  port->Remove(Pipeline::TIME_RANGE());
  ErrorCode = vtkErrorCode::NoError;
  if (Opened->grid) {
    Opened->grid->Describe(port);
  } else if (!FileNames.empty()) {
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
      std::rethrow_exception(Opened->problem);
    }
    for (const FileVersion& version : Opened->versions) {
      if (const std::string& file = std::get<0>(version); VersionOf(file) != version) {
        throw FileError(file, "it has changed since it was opened. Use File > Reload Files.");
      }
    }
    vtkInformation* port = outputs->GetInformationObject(0);
    if (Opened->levels && (UpdateBox(port) & Opened->grid->GetPlacement().Samples()).Empty()) {
      Opened->shown = Opened->levels->StepAt(port->Has(Pipeline::UPDATE_TIME_STEP())
                                                 ? port->Get(Pipeline::UPDATE_TIME_STEP())
                                                 : -Infinity);
      Opened->shown->StandIn(execution, vtkImageData::SafeDownCast(output));
    } else {
      const std::lock_guard lock(*Opened->turn);
      Opened->grid->Read(port, execution, output);
    }
  } catch (const std::exception&) {
    output->Initialize();
    Report(std::current_exception());
  }
  return 1;
}
