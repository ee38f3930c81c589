#include "vtkGeoTIFFWriter.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Pipeline/Upstream.h"
#include "Bridge/Ranks/AllRanksPipeline.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "IO/GeoTiff/GeoTiff.h"
#include "IO/GeoTiff/Resampler.h"

#include <vtkDataSet.h>
#include <vtkErrorCode.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <filesystem>

using namespace hillshade;
using namespace hillshade::io;
using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace {

Storage StorageOf(vtkGeoTIFFWriter* writer) {
  Storage storage{writer->GetCompression() != 0, writer->GetGreyBits(), {}, writer->GetOverviews()};
  if (storage.greyBits != 0 && storage.greyBits != 8 && storage.greyBits != 16) {
    throw Error("GreyBits must be 0, 8 or 16.");
  }
  if (const double* ends = writer->GetGreyRange(); ends[0] != 0 || ends[1] != 0) {
    storage.greyRange = {ends[0], ends[1]};
    if (!std::isnormal(storage.greyRange.Length())) {
      throw Error("GreyRange needs a low value and a higher one.");
    }
  }
  return storage;
}

/// An image is a lattice already, so only another cell size resamples it.
bool Resamples(vtkGeoTIFFWriter* writer) {
  return writer->GetCellSize() != 0 ||
         (writer->GetResample() && !writer->GetInputDataObject(0, 0)->IsA("vtkImageData"));
}

/// All ranks call this together, and throw the same Error.
void WriteTiles(vtkGeoTIFFWriter* writer, const std::string& path, std::optional<double> time,
                bool strips) {
  const Upstream input(writer);
  const Storage storage = StorageOf(writer);
  std::string array = writer->GetArrayName();
  array = storage.greyBits > 0 && array == names::DefaultArray ? names::Shade : array;
  std::optional<Resampler> resampler;
  if (Resamples(writer)) {
    resampler.emplace(writer, array, writer->GetCellSize());
  }
  MapLayout layout = resampler ? resampler->GetLayout() : LayoutOf(writer, array);
  layout.time = time;
  if (storage.greyBits > 0 && layout.type == PixelType::Rgba) {
    throw Error("GreyBits needs an array of numbers, such as shade, and '" + layout.name +
                "' holds colours.");
  }
  const TileMaker maker(layout, storage);
  const Index tileRows = TilesAlong(layout, 1);
  const Index perStrip = strips ? std::max<Index>(1, input.StripRows() / TileSize) : tileRows;
  // Ranks compress all that they have at once, or those in the south would wait for the north.
  const Index perCut = storage.deflate && RankCount() > 1 && !resampler ? tileRows : 1;
  const double tileShare = storage.overviews ? 0.4 : 0.99;
  const auto proceeds = [writer](double progress) {
    writer->UpdateProgress(progress);
    return !writer->GetAbortExecute();
  };

  std::optional<GeoTiff> file;
  OnAllRanks([&] {
    if (ThisRank() == 0) {
      file.emplace(path, layout, storage);
    }
  });
  std::vector<MapPiece> pieces;
  std::vector<std::vector<MapTile>> mine(tileRows);
  for (Index row = 0; row < tileRows; ++row) {
    OnAllRanks([&] {
      if (resampler) {
        pieces = resampler->Draw(row);
      } else if (row % perStrip == 0) {
        if (strips) {
          const auto [first, last] = maker.SampleRows(row, perStrip);
          // A row of cells needs the nodes after it.
          const bool onCells = layout.whole.rows.Size() < input.Whole().rows.Size();
          input.FetchRows({first, last + (onCells ? 2 : 1)});
        }
        pieces = PiecesOf(writer, layout);
      }
      for (Index next = row; row % perCut == 0 && next < row + perCut; ++next) {
        mine[next] = maker.Cut(pieces, next);
      }
    });
    std::vector<MapTile> tiles = GatherTiles(std::move(mine[row]));
    OnAllRanks([&] {
      if (file) {
        for (MapTile& tile : maker.Join(std::move(tiles), row)) {
          file->Write(tile);
        }
      }
      if (!proceeds(tileShare * static_cast<double>(row + 1) / static_cast<double>(tileRows))) {
        throw Error("it was aborted.");
      }
    });
  }
  OnAllRanks([&] {
    if (file) {
      file->Commit({ThreadCount(),
                    [&](double done) { return proceeds(tileShare + (1 - tileShare) * done); }});
    }
  });
}

/// The numbers have one width, so that the names sort in the order of time.
std::string StepName(const std::string& fileName, std::size_t step, std::size_t steps) {
  std::string number = std::to_string(step);
  number.insert(0, std::max<std::size_t>(4, std::to_string(steps - 1).size()) - number.size(), '0');
  std::string name = fileName;
  return name.insert(name.size() - std::filesystem::u8path(name).extension().u8string().size(),
                     "_" + number);
}

} // namespace

vtkStandardNewMacro(vtkGeoTIFFWriter);

vtkGeoTIFFWriter::vtkGeoTIFFWriter() : ArrayName(names::DefaultArray) {}

void vtkGeoTIFFWriter::PrintSelf(ostream& stream, vtkIndent indent) {
  Superclass::PrintSelf(stream, indent);
  stream << indent << "FileName: " << FileName << "\n"
         << indent << "ArrayName: " << ArrayName << "\n"
         << indent << "Compression: " << Compression << "\n"
         << indent << "Overviews: " << Overviews << "\n"
         << indent << "GreyBits: " << GreyBits << "\n"
         << indent << "GreyRange: " << GreyRange[0] << ", " << GreyRange[1] << "\n"
         << indent << "Resample: " << Resample << "\n"
         << indent << "CellSize: " << CellSize << "\n"
         << indent << "WriteTimeSteps: " << WriteTimeSteps << "\n";
}

vtkExecutive* vtkGeoTIFFWriter::CreateDefaultExecutive() {
  return NewAllRanksPipeline();
}

int vtkGeoTIFFWriter::FillInputPortInformation(int, vtkInformation* information) {
  information->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  information->Append(INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

bool vtkGeoTIFFWriter::TakesStrips() {
  return !Resamples(this) && Upstream(this).ComesInStrips();
}

int vtkGeoTIFFWriter::Write() {
  std::vector<double> times;
  if (WriteTimeSteps && !FileName.empty() && HasInput(this)) {
    UpdateInformation();
    times = Upstream(this).TimeSteps();
  }
  if (times.empty()) {
    return Superclass::Write();
  }
  // VTK's own loop, CONTINUE_EXECUTING, would never end if the input failed at a later step.
  const double present = Upstream(this).Time();
  Written = true;
  for (std::size_t step = 0; step < times.size() && Written; ++step) {
    Path = StepName(FileName, step, times.size());
    Time = times[step];
    Written = false;
    Superclass::Write();
  }
  Time.reset();
  Upstream(this).RequestTime(present);
  return Written ? 1 : 0;
}

vtkTypeBool vtkGeoTIFFWriter::ProcessRequest(vtkInformation* request, vtkInformationVector** inputs,
                                             vtkInformationVector* outputs) {
  if (request->Has(Pipeline::REQUEST_UPDATE_EXTENT())) {
    vtkInformation* input = inputs[0]->GetInformationObject(0);
    input->Set(Pipeline::UPDATE_PIECE_NUMBER(), ThisRank());
    input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), RankCount());
    input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
    const Upstream upstream(this);
    if (Time) {
      upstream.RequestTime(*Time);
    }
    if (TakesStrips()) {
      // Enough to learn the layout.
      const Index end = upstream.Whole().rows.end;
      upstream.RequestRows({end - 2, end});
    }
  }
  return Superclass::ProcessRequest(request, inputs, outputs);
}

void vtkGeoTIFFWriter::WriteData() {
  const bool strips = TakesStrips();
  const std::string& path = Time ? Path : FileName;
  try {
    InputVerdict::Require(this);
    WriteTiles(this, path, Time, strips);
    Written = true;
  } catch (const std::exception& error) {
    SetErrorCode(vtkErrorCode::UnknownError);
    if (ThisRank() == 0) {
      vtkErrorMacro("Cannot write '" << path << "': " << error.what());
    }
  }
  if (strips) {
    Upstream(this).ReleaseStrips();
  }
}
