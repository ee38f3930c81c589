#include "Bridge/Drape/WholeImage.h"

#include "Bridge/Ranks/Cluster.h"
#include "Core/Slopes/Survey.h"

#include <vtkDataSetAttributes.h>
#include <vtkMultiProcessController.h>
#include <vtkUnsignedCharArray.h>

namespace hillshade {
namespace {

/// What a rank tells the others about its piece.
struct Notice {
  Index rank;
  /// Along each axis: the piece's first node, and the nodes that are not ghosts, in the whole
  /// image.
  std::array<Index, 2> start;
  std::array<Interval, 2> owned;
  Point2 origin;
  Point2 alongRow;
  Point2 alongColumn;
  Index type;
  Index components;

  Index First(int axis) const { return static_cast<Index>(owned[axis].low); }
  Index Count(int axis) const { return static_cast<Index>(owned[axis].Length()) + 1; }
};

Notice NoticeOf(const Block& piece, const Field& pixels, int rank) {
  const Grid& grid = *piece.grid;
  const Extent extent = *ExtentOf(piece.nodes);
  const auto startOf = [&](int axis) {
    return extent[2 * static_cast<std::size_t>(piece.orientation.indexAxes[axis])];
  };
  Notice notice = {rank,
                   {startOf(0), startOf(1)},
                   {},
                   grid.origin,
                   grid.alongRow,
                   grid.alongColumn,
                   static_cast<Index>(pixels.type),
                   pixels.components};
  // A filter's results may be off in its ghosts.
  vtkUnsignedCharArray* ghosts = piece.nodes->GetPointGhostArray();
  const std::uint8_t* flags = ghosts ? ghosts->GetPointer(0) : nullptr;
  for (Index j = 0; j < grid.rows.Size(); ++j) {
    for (Index i = 0; i < grid.columns.Size(); ++i) {
      if (!flags || (flags[pixels.layout.At(i, j)] & vtkDataSetAttributes::DUPLICATEPOINT) == 0) {
        notice.owned[0].Include(static_cast<double>(notice.start[0] + i));
        notice.owned[1].Include(static_cast<double>(notice.start[1] + j));
      }
    }
  }
  return notice;
}

Axis JoinedAxis(const Axis* mine, Index start, const Interval& whole) {
  std::vector<Point2> nodes;
  for (Index node = 0; mine && node < mine->Size(); ++node) {
    nodes.push_back({static_cast<double>(start + node), (*mine)[node]});
  }
  std::vector<double> positions(static_cast<std::size_t>(whole.Length()) + 1, Missing);
  for (const auto& [index, position] : GatherRecords(nodes, GatherFromRanks)) {
    if (index >= whole.low && index <= whole.high) {
      positions[static_cast<std::size_t>(index - whole.low)] = position;
    }
  }
  return Axis(positions);
}

template <class T>
OwnedField JoinedPixels(const std::vector<Notice>& notices, const Field& mine,
                        const std::array<Interval, 2>& whole) {
  auto* controller = vtkMultiProcessController::GetGlobalController();
  const Index width = static_cast<Index>(whole[0].Length()) + 1;
  const Index height = static_cast<Index>(whole[1].Length()) + 1;
  OwnedField joined;
  OnAllRanks([&] { joined = OwnedField::Of<T>(width, height); });
  std::fill_n(joined.Values<T>(), width * height, std::numeric_limits<T>::quiet_NaN());
  for (const Notice& notice : notices) {
    for (Index j = notice.First(1); j < notice.First(1) + notice.Count(1); ++j) {
      T* row = joined.Values<T>() + (j - static_cast<Index>(whole[1].low)) * width +
               (notice.First(0) - static_cast<Index>(whole[0].low));
      if (notice.rank == controller->GetLocalProcessId()) {
        for (Index i = 0; i < notice.Count(0); ++i) {
          row[i] = PixelOf<T>(mine, notice.First(0) + i - notice.start[0], j - notice.start[1]);
        }
      }
      controller->Broadcast(row, notice.Count(0), static_cast<int>(notice.rank));
    }
  }
  return joined;
}

} // namespace

std::optional<Grid> WholeImage(const Block* piece, const Field& pixels,
                               std::shared_ptr<void>& memory) {
  auto* controller = vtkMultiProcessController::GetGlobalController();
  if (!controller || controller->GetNumberOfProcesses() == 1) {
    std::optional<Grid> image = piece ? piece->grid : std::nullopt;
    if (image) {
      image->heights = pixels;
    }
    return image;
  }
  const Notice mine = piece ? NoticeOf(*piece, pixels, controller->GetLocalProcessId()) : Notice{};
  const std::vector<Notice> notices = GatherRecords(
      mine.owned[0].Empty() ? std::vector<Notice>() : std::vector{mine}, GatherFromRanks);
  if (notices.empty()) {
    return std::nullopt;
  }
  const Notice& first = notices.front();
  std::array<Interval, 2> whole;
  for (const Notice& notice : notices) {
    if (notice.origin != first.origin || notice.type != first.type) {
      throw Error("Its pieces are not parts of one grid. Apply Resample To Image first.");
    }
    whole[0].Include(notice.owned[0]);
    whole[1].Include(notice.owned[1]);
  }
  Field kind;
  kind.type = static_cast<ValueType>(first.type);
  kind.components = static_cast<int>(first.components);
  const OwnedField joined = VisitPixelType(
      kind, [&](auto zero) { return JoinedPixels<decltype(zero)>(notices, pixels, whole); });
  memory = joined.memory;
  return Grid{JoinedAxis(piece ? &piece->grid->columns : nullptr, mine.start[0], whole[0]),
              JoinedAxis(piece ? &piece->grid->rows : nullptr, mine.start[1], whole[1]),
              first.origin,
              first.alongRow,
              first.alongColumn,
              joined.field};
}

} // namespace hillshade
