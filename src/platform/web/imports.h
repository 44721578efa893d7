// What the JavaScript gives an instance of the module. The page has one instance, for the workbench, and each
// worker another, for a script. install/web/program.cmake reads the names from this file.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Marks what the JavaScript calls.
#define EXPORTED __attribute__((used, visibility("default")))

// common/instance.js gives these to both.

bool js_is_workbench(void);
bool js_has_window(void); // false for a command that the tests run
double js_clock(void);
double js_process_id(void);

// A message's images go first, and then its bytes send it.
void js_attach_image(int slot, const void *pixels, int width, int height, double scale);
void js_send_message(const char *bytes, size_t size);
// These look at the first message that is waiting. Its size is 0 if there is none, as is a missing image's.
size_t js_message_size(void);
void js_measure_image(int slot, int *width, int *height, double *scale);
void js_copy_image(int slot, void *pixels);
void js_take_message(char *bytes); // NULL throws it away

// script/worker.js gives these.

void js_set_deadline(double seconds);
void js_report_progress(const char *task, double fraction);

// page/workbench.js gives these.

void js_stop_script(int reason);
void js_measure_window(int *width, int *height, double *scale);
void js_present(const void *pixels, int width, int height, const int *changed); // x, y, width and height
void js_set_title(const char *title);
void js_set_cursor(const char *name);
void js_set_text_area(const int *box);
void js_set_clipboard(const char *text);
size_t js_clipboard(char *text, size_t room); // gives the size with the NUL, and fills `text` if that fits

// Moves on to the next event, whose members the other two give by name.
bool js_next_event(void);
double js_event_number(const char *name);
void js_event_text(const char *name, char *text, size_t room);

void js_tell_page(const char *text);
size_t js_notice_size(void);
void js_take_notice(char *text);
