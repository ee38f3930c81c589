#include "vtkFillVoids.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/Shading.h"
#include "Core/Kernels/Kernels.h"
#include "Core/Ranks/PieceWithHalo.h"
#include "Core/Voids/FillVoids.h"

#include <vtkCellData.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>

using namespace hillshade;

namespace {

/// A part's heights, and those of other parts that its holes can reach.
struct PartWithRim {
  Field heights;
  PieceWithHalo piece;
  Box reach;
  bool northIsLast;
};

/// Holes are found and filled by index, so a curvilinear grid is as good as an even one.
Grid IndexGridOf(const Block& block) {
  if (block.grid) {
    return *block.grid;
  }
  const std::optional<Box> nodes = BoxOf(block.nodes);
  if (!nodes || nodes->layers.Size() > 1 || !block.mesh.values) {
    throw Error("Fill Voids needs a horizontal grid with an array of heights. For a mesh, apply "
                "Resample To Image first.");
  }
  Grid grid;
  grid.columns = Axis::Even(nodes->columns.Size(), static_cast<double>(nodes->columns.begin), 1);
  grid.rows = Axis::Even(nodes->rows.Size(), static_cast<double>(nodes->rows.begin), 1);
  grid.firstNode = {nodes->columns.begin, nodes->rows.begin};
  grid.heights = block.mesh.values;
  grid.heights.layout = LayerLayout(*nodes, {0, 1, 2}, 0);
  return grid;
}

/// For this rank's pieces of the mosaic. Collective.
void AddSurroundings(const Mosaic& mosaic, Index maxSize, std::vector<PartWithRim>& all) {
  const Box& bounds = mosaic.Bounds();
  const Index margin = std::min(maxSize, std::max(bounds.columns.Size(), bounds.rows.Size()));
  Index index = mosaic.Mine().begin;
  for (PieceWithHalo& piece : PieceWithHalo::Collect(mosaic, margin, true)) {
    // Around the globe there is ground beyond the lattice's ends.
    Box ground = bounds;
    for (const Box& image : mosaic.ImagesOf(index)) {
      ground = ground | bounds.Moved(image.columns.begin - piece.Nodes().columns.begin,
                                     image.rows.begin - piece.Nodes().rows.begin);
    }
    const Box reach = piece.Nodes().Grown(margin) & ground;
    all.push_back({mosaic.Pieces()[index++].grid->heights, std::move(piece), reach,
                   mosaic.AxisAlong(1).Ascends()});
  }
}

/// One for each part. All ranks call it together.
std::vector<PartWithRim> SurroundingsOf(const Terrain& terrain, Index maxSize, bool composite) {
  std::vector<PartWithRim> all;
  if (terrain.GetMosaic()) {
    AddSurroundings(*terrain.GetMosaic(), maxSize, all);
    return all;
  }
  std::vector<Grid> grids;
  OnAllRanks([&] {
    for (const Part& part : terrain.Parts()) {
      grids.push_back(IndexGridOf(part.block));
    }
  });
  const auto add = [&](const std::vector<const Grid*>& mine, const Communicator& ranks) {
    if (const auto mosaic = Mosaic::Of(mine, false, ranks)) {
      AddSurroundings(*mosaic, maxSize, all);
    }
  };
  if (composite) {
    // Blocks that share no lattice are filled one by one.
    for (const Grid& grid : grids) {
      add({&grid}, {});
    }
  } else {
    add(grids.empty() ? std::vector<const Grid*>() : std::vector<const Grid*>{grids.data()},
        Ranks());
  }
  OnAllRanks([&] {
    if (all.size() != grids.size()) {
      throw Error("The pieces of the input do not form one grid.");
    }
  });
  return all;
}

/// Heights that were there keep all their digits.
template <class Height>
void MergeFilled(const PartWithRim& part, const VoidWindow& window, Height* heights,
                 std::uint8_t* filled) {
  const Box& nodes = part.piece.Nodes();
  const Index width = nodes.columns.Size();
  for (Index row = 0; row < nodes.rows.Size(); ++row, heights += width, filled += width) {
    BestKernels().For<Height>().loadRow(part.heights, 0, row, width, heights);
    const float* found =
        &window.heights[window.nodes.At(nodes.columns.begin, nodes.rows.begin + row)];
    for (Index i = 0; i < width; ++i) {
      filled[i] = std::isnan(heights[i]) && !std::isnan(found[i]) ? 1 : 0;
      heights[i] = filled[i] ? found[i] : heights[i];
    }
  }
}

/// Gives the attributes a copy of their ghost flags, if they have any.
std::uint8_t* OwnFlags(vtkDataSetAttributes* attributes) {
  vtkDataArray* shared = attributes->GetArray(vtkDataSetAttributes::GhostArrayName());
  if (!shared) {
    return nullptr;
  }
  const vtkNew<vtkUnsignedCharArray> flags;
  flags->DeepCopy(shared);
  attributes->AddArray(flags);
  return flags->GetPointer(0);
}

/// Some readers mark holes by hiding their points or cells.
void RevealFilled(vtkDataSet* output, const std::uint8_t* filled) {
  if (std::uint8_t* flags = OwnFlags(output->GetPointData())) {
    for (Index node = 0, count = output->GetNumberOfPoints(); node < count; ++node) {
      flags[node] &= filled[node] ? ~vtkDataSetAttributes::HIDDENPOINT : ~0;
    }
  }
  if (std::uint8_t* flags = OwnFlags(output->GetCellData())) {
    ForEachCell(output, [&](Index cell, int, const Index* corners, Index count) {
      if (std::any_of(corners, corners + count, [&](Index node) { return filled[node] != 0; })) {
        flags[cell] &= ~vtkDataSetAttributes::HIDDENCELL;
      }
    });
  }
}

} // namespace

vtkStandardNewMacro(vtkFillVoids);

void vtkFillVoids::PrintSelf(ostream& stream, vtkIndent indent) {
  this->Superclass::PrintSelf(stream, indent);
  stream << indent << "MaxSize: " << this->MaxSize << '\n'
         << indent << "Smoothing: " << this->Smoothing << '\n';
}

Range vtkFillVoids::Halo(HeightSource&) {
  return Range{0, 1}.Grown(std::max(1, this->MaxSize));
}

vtkTerrainFilter::PartFiller vtkFillVoids::PrepareParts(const ColoredTerrain& subject) {
  if (this->MaxSize < 0 || this->Smoothing < 0) {
    throw Error("MaxSize and Smoothing must not be negative.");
  }
  const Terrain& terrain = *subject.terrain;
  const bool composite = this->GetInputDataObject(0, 0)->IsA("vtkCompositeDataSet") != 0;
  return [this, &terrain, all = SurroundingsOf(terrain, this->MaxSize, composite)](
             const Part& part, vtkDataSet* output, const Execution& execution) {
    const PartWithRim& own = all[terrain.IndexOf(part)];
    VoidWindow window = {own.reach, std::vector<float>(own.reach.Size()), own.northIsLast};
    own.piece.Load(own.reach, 0, window.heights.data(), own.reach.columns.Size());
    if (!FillVoids(window, own.piece.Nodes(), this->MaxSize, this->Smoothing, execution)) {
      return false;
    }
    const std::string& name = part.block.elevation.name;
    const bool wide = own.heights.IsWide();
    void* heights = this->AddArray(output, name.c_str(), wide ? VTK_DOUBLE : VTK_FLOAT, 1);
    auto* filled =
        static_cast<std::uint8_t*>(this->AddArray(output, "filled", VTK_UNSIGNED_CHAR, 1));
    if (wide) {
      MergeFilled(own, window, static_cast<double*>(heights), filled);
    } else {
      MergeFilled(own, window, static_cast<float*>(heights), filled);
    }
    output->GetPointData()->SetActiveScalars(name.c_str());
    RevealFilled(output, filled);
    return true;
  };
}
