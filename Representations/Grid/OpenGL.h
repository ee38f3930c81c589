#pragma once

#include "Bridge/Data/Versions.h"

#include HILLSHADE_OPENGL_HEADER
