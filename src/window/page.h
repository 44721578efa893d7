// The web page round the workbench. It has what a desktop's window lacks, such as an address and downloads,
// and the two tell each other of those in JSON. For the main thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The rest may be called only if this is true.
bool page_exists(void);

void page_tell(const char *text);
// The bytes in the page's next notice, or 0 if there is none.
size_t page_notice_size(void);
// Fills that many bytes, with no NUL.
void page_take_notice(char *text);
