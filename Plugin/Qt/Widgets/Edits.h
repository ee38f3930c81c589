#pragma once

#include <vtkTimeStamp.h>
#include <vtkWeakPointer.h>

#include <QTimer>

#include <functional>
#include <memory>

class vtkSMProxy;

namespace hillshade {

/// What is set on the proxy while this lives is one undo step, and one entry in a trace.
class Edit {
public:
  Edit(const QString& label, vtkSMProxy* proxy);
  Edit(const Edit&) = delete;
  Edit& operator=(const Edit&) = delete;
  ~Edit();

private:
  void Trace() const;

  vtkWeakPointer<vtkSMProxy> edited;
  vtkTimeStamp start;
};

/// A drag as one Edit. Moves that arrive while a frame is drawn are merged into the last of them,
/// so the picture is never more than a frame behind the pointer. A display draws drafts meanwhile.
class Drag {
public:
  Drag();

  void Begin(const QString& label, vtkSMProxy* proxy);
  bool IsActive() const { return edit != nullptr; }
  void Move(std::function<void()> change);
  void End();

private:
  void Flush();
  void SetDraft(bool draft);

  std::unique_ptr<Edit> edit;
  vtkWeakPointer<vtkSMProxy> dragged;
  std::function<void()> pending;
  QTimer idle;
};

} // namespace hillshade
