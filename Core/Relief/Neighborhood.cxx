#include "Core/Relief/Neighborhood.h"

#include "Core/Occlusion/JoinedPieces.h"

namespace hillshade {

Neighborhood::Neighborhood(const EvenHeights& relief, const PieceWithHalo& padded,
                           std::size_t number, const StoreRun& storeRun)
    : piece(padded), index(number), store(storeRun), datum(relief.Datum()),
      known(relief.mosaic.Bounds()) {
  const Box all = known;
  const Box& first = relief.mosaic.Pieces().front().nodes;
  for (const Box& image : relief.mosaic.ImagesOf(0)) {
    known = known | all.Moved(image.columns.begin - first.columns.begin,
                              image.rows.begin - first.rows.begin);
  }
}

std::vector<Box> Neighborhood::Tiles(Index width, Index height) const {
  const Box& all = Nodes();
  const Index across = (all.columns.Size() + width - 1) / width;
  const Index down = (all.rows.Size() + height - 1) / height;
  const auto share = [](const Range& nodes, Index part, Index parts) {
    return Range{nodes.Size() * part / parts, nodes.Size() * (part + 1) / parts}.Moved(nodes.begin);
  };
  std::vector<Box> tiles;
  for (Index j = 0; j < down; ++j) {
    for (Index i = 0; i < across; ++i) {
      tiles.push_back({share(all.columns, i, across), share(all.rows, j, down)});
    }
  }
  return tiles;
}

bool ForEachNeighborhood(const ReliefJob& job, Index margin, int components,
                         const std::function<bool(const Neighborhood&, const Execution&)>& visit) {
  const Mosaic& mosaic = job.relief.mosaic;
  const auto visitAll = [&](EvenHeights& relief, const StoreRun& store) {
    const auto& pieces = relief.PiecesWithHalo(margin);
    const auto count = static_cast<Index>(pieces.size());
    bool finished = true;
    mosaic.GetCommunicator().together([&] {
      for (Index piece = 0; piece < count && finished; ++piece) {
        finished = visit(Neighborhood(relief, pieces[piece], piece, store),
                         job.execution.Share(piece, count));
      }
    });
    return finished;
  };
  JoinedPieces* joined = job.relief.Joined();
  if (!joined) {
    return visitAll(job.relief, job.store);
  }
  std::vector<std::vector<Buffer<float>>> values(components);
  std::generate(values.begin(), values.end(), [&] { return joined->Allocate<float>(); });
  const bool finished = visitAll(joined->Relief(), [&](std::size_t piece, int component, Index node,
                                                       const float* run, Index count) {
    std::copy_n(run, count, &values[component][piece][node]);
  });
  mosaic.GetCommunicator().together([&] {
    for (Index piece = 0; finished && piece < mosaic.Mine().Size(); ++piece) {
      const Index size = mosaic.Pieces()[mosaic.Mine().begin + piece].nodes.Size();
      const Buffer<float> own(size);
      for (int component = 0; component < components; ++component) {
        joined->Return(values[component], piece, own.Data());
        job.store(piece, component, 0, own.Data(), size);
      }
    }
  });
  return finished;
}

} // namespace hillshade
