#pragma once

#include <functional>

class pqView;
class QObject;

namespace hillshade {

/// Draws the visible views that an edit has changed.
void DrawChangedViews();

/// Visits the views that there are, and each new one for as long as `owner` lives.
void WatchEveryView(QObject* owner, const std::function<void(pqView*)>& visit);

} // namespace hillshade
