// The line on a terminal that shows how long work is going. Safe on any thread.
#pragma once

// Names the part of a batch that is under way, such as "Frame 3 of 100", or "" for none.
void meter_set_count(const char *text);
// Redraws the line from that and the current progress, if standard error is a terminal. Brief work shows
// nothing.
void meter_update(void);
// Wipes the line, before anything else is written.
void meter_clear(void);
