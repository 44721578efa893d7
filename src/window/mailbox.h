// The messages between the workbench and the script. They share nothing else, so in a browser the two are a
// page and its worker.
#pragma once

#include "base/role.h"
#include "window/message.h"

// Takes over the message, and wakes the receiver. A script that is far ahead of the workbench waits here,
// unless it has been cancelled.
void mailbox_send(Role receiver, Message *message);
// Gives this thread's next message for the caller to free, or NULL.
Message *mailbox_take(void);
// For the script's thread: waits for a message, or for mailbox_wake once the cancel flag is up. A browser's
// worker cannot wait, and gets false if there is neither.
bool mailbox_wait(void);
void mailbox_wake(void);
void mailbox_clear(void);
