#include "platform/clock.h"

#include "platform/web/imports.h"

double clock_seconds(void) { return js_clock(); }
double clock_processor_seconds(void) { return js_clock(); }
