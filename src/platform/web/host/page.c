#include "window/page.h"

#include "platform/web/imports.h"

bool page_exists(void) { return true; }
void page_tell(const char *text) { js_tell_page(text); }
size_t page_notice_size(void) { return js_notice_size(); }
void page_take_notice(char *text) { js_take_notice(text); }
