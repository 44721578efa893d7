#include "platform/clock.h"

#include "platform/web/imports.h"

double clock_seconds(void) { return js_clock(); }
