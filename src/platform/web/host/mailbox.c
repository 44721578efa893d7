// The mailbox over postMessage. The waiting messages are in the JavaScript.
#include "window/mailbox.h"

#include "base/cancel.h"
#include "base/memory.h"
#include "platform/web/imports.h"

void mailbox_send(Role receiver, Message *message) {
    for (int slot = 0; slot < MESSAGE_IMAGES; slot++) {
        const Image *image = message->images[slot];
        if (image) js_attach_image(slot, image->pixels, image->width, image->height, image->scale);
    }
    js_send_message(message->bytes, message->size);
    message_free(message);
}

static bool copy_images(Message *message, Error *error) {
    for (int slot = 0; slot < MESSAGE_IMAGES; slot++) {
        int width, height;
        double scale;
        js_measure_image(slot, &width, &height, &scale);
        if (width == 0) continue;
        Image *image = message->images[slot] = image_new(width, height, error);
        if (!image) return false;
        image->scale = scale;
        js_copy_image(slot, image->pixels);
    }
    return true;
}

Message *mailbox_take(void) {
    size_t size = js_message_size();
    if (size == 0) return NULL;
    Error error;
    Message *message = memory_zeroed(1, sizeof *message, &error);
    if (message && copy_images(message, &error) && (message->bytes = memory_alloc(size, 1, &error))) {
        message->size = size;
        js_take_message(message->bytes);
        return message;
    }
    // A fresh state greets the workbench, which then gives up waiting for the message that was lost.
    js_take_message(NULL);
    message_free(message);
    cancel_request(CANCEL_MEMORY);
    return NULL;
}

bool mailbox_wait(void) { return js_message_size() > 0 || cancel_reason() != CANCEL_NONE; }
void mailbox_wake(void) {}
void mailbox_clear(void) {}
