#include "vtkGeoTIFFWriter.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Pipeline/Upstream.h"
#include "Bridge/Ranks/AllRanksPipeline.h"
#include "Bridge/Ranks/Cluster.h"
#include "IO/GeoTiff/GeoTiff.h"

#include <vtkDataSet.h>
#include <vtkErrorCode.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace hillshade;
using namespace hillshade::io;
using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace {

/// All ranks call this together, and throw the same Error.
void WriteTiles(vtkGeoTIFFWriter* writer, bool strips) {
  const Upstream input(writer);
  const MapLayout layout = LayoutOf(writer, writer->GetArrayName());
  const bool compress = writer->GetCompression() != 0;
  const TileMaker maker(layout, compress);
  const Index tileRows = TilesAlong(layout, 1);
  const Index perStrip = strips ? std::max<Index>(1, input.StripRows() / TileSize) : tileRows;
  // Ranks compress all that they have at once, or those in the south would wait for the north.
  const Index perCut = compress && RankCount() > 1 ? tileRows : 1;

  std::optional<GeoTiff> file;
  OnAllRanks([&] {
    if (ThisRank() == 0) {
      file.emplace(writer->GetFileName(), layout, compress);
    }
  });
  std::vector<MapPiece> pieces;
  std::vector<std::vector<MapTile>> mine(tileRows);
  for (Index row = 0; row < tileRows; ++row) {
    OnAllRanks([&] {
      if (row % perStrip == 0) {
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
      writer->UpdateProgress(static_cast<double>(row + 1) / static_cast<double>(tileRows + 1));
      if (writer->GetAbortExecute()) {
        throw Error("it was aborted.");
      }
    });
  }
  OnAllRanks([&] {
    if (file) {
      file->Commit();
    }
  });
}

} // namespace

vtkStandardNewMacro(vtkGeoTIFFWriter);

vtkGeoTIFFWriter::vtkGeoTIFFWriter() : ArrayName(names::DefaultArray) {}

void vtkGeoTIFFWriter::PrintSelf(ostream& stream, vtkIndent indent) {
  Superclass::PrintSelf(stream, indent);
  stream << indent << "FileName: " << FileName << "\n"
         << indent << "ArrayName: " << ArrayName << "\n"
         << indent << "Compression: " << Compression << "\n";
}

vtkExecutive* vtkGeoTIFFWriter::CreateDefaultExecutive() {
  return NewAllRanksPipeline();
}

int vtkGeoTIFFWriter::FillInputPortInformation(int, vtkInformation* information) {
  information->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  information->Append(INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

vtkTypeBool vtkGeoTIFFWriter::ProcessRequest(vtkInformation* request, vtkInformationVector** inputs,
                                             vtkInformationVector* outputs) {
  if (request->Has(Pipeline::REQUEST_UPDATE_EXTENT())) {
    vtkInformation* input = inputs[0]->GetInformationObject(0);
    input->Set(Pipeline::UPDATE_PIECE_NUMBER(), ThisRank());
    input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), RankCount());
    input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
    if (const Upstream upstream(this); upstream.ComesInStrips()) {
      // Enough to learn the layout.
      const Index end = upstream.Whole().rows.end;
      upstream.RequestRows({end - 2, end});
    }
  }
  return Superclass::ProcessRequest(request, inputs, outputs);
}

void vtkGeoTIFFWriter::WriteData() {
  const bool strips = Upstream(this).ComesInStrips();
  try {
    InputVerdict::Require(this);
    WriteTiles(this, strips);
  } catch (const std::exception& error) {
    SetErrorCode(vtkErrorCode::UnknownError);
    if (ThisRank() == 0) {
      vtkErrorMacro("Cannot write '" << FileName << "': " << error.what());
    }
  }
  if (strips) {
    Upstream(this).ReleaseStrips();
  }
}
