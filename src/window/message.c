#include "window/message.h"

#include "base/memory.h"

void message_free(Message *message) {
    if (!message) return;
    for (int i = 0; i < MESSAGE_IMAGES; i++) image_free(message->images[i]);
    memory_free(message->bytes);
    memory_free(message);
}
