#include "Core/Gridding/Returns.h"

#include "Core/Gridding/Classes.h"

namespace hillshade::lidar {
namespace {

int ClassOf(const Field& classes, Index id) {
  if (!classes) {
    return GroundClass;
  }
  if (classes.type == ValueType::UInt8) {
    return static_cast<const std::uint8_t*>(classes.data)[id * classes.components];
  }
  const double number = classes.At(id);
  return number >= 0 && number < 256 ? static_cast<int>(number) : 0;
}

template <class Coordinate>
void LoadReturns(const PointPiece& piece, Surface surface, Index begin, Index end,
                 std::vector<Return>& batch) {
  batch.resize(end - begin);
  Return* next = batch.data();
  for (Index id = begin; id < end; ++id) {
    const Coordinate* place = static_cast<const Coordinate*>(piece.points.data) + 3 * id;
    const int number = ClassOf(piece.classes, id);
    *next = {static_cast<double>(place[0]), static_cast<double>(place[1]),
             piece.heights ? piece.heights.At(id) : static_cast<double>(place[2]),
             surface == Surface::Top || number == GroundClass};
    const bool usable = std::isfinite(next->x + next->y + next->z) && !IsNoise(number) &&
                        !piece.points.IsHidden(id) && !(piece.ghosts && (piece.ghosts[id] & 1U));
    next += usable ? 1 : 0;
  }
  batch.resize(next - batch.data());
}

} // namespace

bool VisitReturns(const std::vector<PointPiece>& pieces, Surface surface,
                  const Execution& execution, const ReturnVisitor& visit) {
  constexpr Index batchSize = 1024;
  Index stage = 0;
  return std::all_of(pieces.begin(), pieces.end(), [&](const PointPiece& piece) {
    const Execution share = execution.Share(stage++, static_cast<Index>(pieces.size()));
    return ParallelFor(piece.size, 2, share, [&]() -> Worker {
      return [&, batch = std::vector<Return>()](Index begin, Index end) mutable {
        for (; begin < end; begin += batchSize) {
          VisitType(piece.points.type, [&](auto zero) {
            LoadReturns<decltype(zero)>(piece, surface, begin, std::min(end, begin + batchSize),
                                        batch);
          });
          visit(batch);
        }
      };
    });
  });
}

} // namespace hillshade::lidar
