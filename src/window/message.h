// What the workbench and the script send each other: packed data, and images.
#pragma once

#include "image/image.h"

enum { MESSAGE_IMAGES = 2 };

// It and its bytes are blocks of base/memory.h.
typedef struct Message {
    struct Message *next;
    char *bytes;
    size_t size;
    Image *images[MESSAGE_IMAGES]; // any may be NULL
} Message;

void message_free(Message *message);
