#include "platform/pages.h"

#include <stdlib.h>

// Windows gives huge pages only to a privileged user.
void *pages_allocate(size_t bytes) { return malloc(bytes); }
