#include "Representations/Furniture/SketchPainting.h"

#include <vtkContext2D.h>
#include <vtkPen.h>
#include <vtkStdString.h>
#include <vtkTextProperty.h>

namespace hillshade {
namespace {

struct ShapePainter {
  /// The polygon, with a rim that fades over one pixel.
  void Fill(const std::vector<Point2>& corners, const Point3& color) const {
    const std::vector<Point2> inner = Widened(corners, -0.49);
    const std::vector<Point2> outer = Widened(corners, 0.51);
    Fan(inner, inner.size(), color);
    for (std::size_t index = 0; index < corners.size(); ++index) {
      const std::size_t next = (index + 1) % corners.size();
      Fan({inner[next], inner[index], outer[index], outer[next]}, 2, color);
    }
  }

  /// The corners after the first `opaque` are clear.
  void Fan(const std::vector<Point2>& corners, std::size_t opaque, const Point3& color) const {
    std::vector<float> points;
    std::vector<unsigned char> colors;
    for (std::size_t index = 0; index < corners.size(); ++index) {
      // The context stretches a tile by half a pixel on each side.
      for (int axis = 0; axis < 2; ++axis) {
        const double place = corners[index][axis];
        points.push_back(static_cast<float>(place + 0.5 - (place - corner[axis]) / tile[axis]));
      }
      for (const double part : {color[0], color[1], color[2], index < opaque ? 1.0 : 0.0}) {
        colors.push_back(static_cast<unsigned char>(std::lround(255 * part)));
      }
    }
    context->DrawPolygon(points.data(), static_cast<int>(corners.size()), colors.data(), 4);
  }

  vtkContext2D* context;
  Point2 corner;
  Point2 tile;
};

} // namespace

void PaintSketch(const Sketch& sketch, const Point3& ink, const Point2& corner, const Point2& tile,
                 vtkContext2D* context) {
  const double grey = 0.3 * ink[0] + 0.59 * ink[1] + 0.11 * ink[2] < 0.5 ? 1 : 0;
  const Point3 paper = {grey, grey, grey};
  context->GetPen()->SetLineType(vtkPen::NO_PEN);
  const ShapePainter painter = {context, corner, tile};
  for (const Sketch::Shape& shape : sketch.shapes) {
    if (shape.hasHalo) {
      painter.Fill(Widened(shape.corners, sketch.Stroke()), paper);
    }
  }
  for (const Sketch::Shape& shape : sketch.shapes) {
    painter.Fill(shape.corners, shape.isPaper ? paper : ink);
  }

  vtkTextProperty* text = context->GetTextProp();
  text->SetJustificationToCentered();
  text->SetVerticalJustificationToCentered();
  const double halo = std::max(1.2, 0.11 * sketch.em);
  const int copies = halo < 2 ? 8 : 16;
  for (const Sketch::Label& label : sketch.labels) {
    const PixelBox box = sketch.BoxOf(label);
    const auto misses = [&](int axis) {
      return std::abs(box[axis].Middle() - corner[axis] - tile[axis] / 2) >
             box[axis].Length() + tile[axis] / 2;
    };
    if (misses(0) || misses(1)) {
      continue;
    }
    const auto write = [&](double reach, double angle) {
      const auto at = [&](int axis, double part) {
        return static_cast<float>(std::round(label.middle[axis]) + std::round(reach * part));
      };
      context->DrawString(at(0, std::cos(angle)), at(1, std::sin(angle)), label.text.c_str());
    };
    text->SetOrientation(label.degrees);
    text->SetColor(paper[0], paper[1], paper[2]);
    for (int copy = 0; copy < copies && label.hasHalo; ++copy) {
      write(halo, 360 * RadiansPerDegree * copy / copies);
    }
    text->SetColor(ink[0], ink[1], ink[2]);
    write(0, 0);
    if (label.hasHalo) {
      write(0, 0); // or the halo would show through thin strokes
    }
  }
}

} // namespace hillshade
