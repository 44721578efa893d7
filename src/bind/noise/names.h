// What scripts call the choices of a noise, in the order of their enums. Each list ends with NULL.
#pragma once

extern const char *const SUM_NAMES[], *const FADE_NAMES[], *const OUTPUT_NAMES[], *const METRIC_NAMES[];
