// A desktop's window is in no page.
#include "window/page.h"

bool page_exists(void) { return false; }
void page_tell(const char *text) { (void)text; }
size_t page_notice_size(void) { return 0; }
void page_take_notice(char *text) { (void)text; }
