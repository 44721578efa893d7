#include "window/mailbox.h"

#include "base/cancel.h"
#include "platform/thread.h"
#include "window/main_thread.h"

enum { MOST_WAITING = 256 }; // a loop that prints would otherwise fill the memory

typedef struct {
    Message *first, *last;
    int count;
} Mailbox;

static Mutex lock;
static Condition changed;
static Mailbox mailboxes[ROLE_COUNT];

void mailbox_send(Role receiver, Message *message) {
    Mailbox *box = &mailboxes[receiver];
    mutex_lock(&lock);
    while (!thread_is_interface() && box->count >= MOST_WAITING && cancel_reason() == CANCEL_NONE)
        condition_wait(&changed, &lock);
    message->next = NULL;
    *(box->first ? &box->last->next : &box->first) = message;
    box->last = message;
    bool was_empty = box->count++ == 0;
    condition_wake_all(&changed);
    mutex_unlock(&lock);
    if (receiver == ROLE_INTERFACE && was_empty) main_thread_wake();
}

static Message *take_from(Mailbox *box) {
    mutex_lock(&lock);
    Message *message = box->first;
    if (message) box->first = message->next;
    if (message && box->count-- >= MOST_WAITING) condition_wake_all(&changed);
    mutex_unlock(&lock);
    return message;
}

Message *mailbox_take(void) { return take_from(&mailboxes[thread_role]); }

bool mailbox_wait(void) {
    mutex_lock(&lock);
    while (!mailboxes[ROLE_SCRIPT].first && cancel_reason() == CANCEL_NONE) condition_wait(&changed, &lock);
    mutex_unlock(&lock);
    return true;
}

void mailbox_wake(void) {
    mutex_lock(&lock);
    condition_wake_all(&changed);
    mutex_unlock(&lock);
}

void mailbox_clear(void) {
    for (Mailbox *box = mailboxes; box < mailboxes + ROLE_COUNT; box++)
        for (Message *message; (message = take_from(box));) message_free(message);
}
