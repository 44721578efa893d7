// Puts one pen's strokes in an order that keeps it on the paper.
#pragma once

#include "image/line_art/strokes.h"

void route_release(Route *route);

// Joins strokes whose ends meet, and orders and turns them so that the pen travels little while it is up.
bool route_improve(Route *route, Error *error);
